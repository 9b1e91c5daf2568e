use cilog_core::{Format, Record};

#[derive(Record)]
#[cilog(grammar = "dead.pest")]
struct Line;

#[derive(Format)]
#[cilog(name = "dead", grammar = "dead.pest", record = Line)]
struct Dead;

#[derive(Record)]
#[cilog(grammar_inline = "/// allow: warnings\nallowed = { ANY* ~ \"!\" }")]
struct Allowed;

fn main() {}
