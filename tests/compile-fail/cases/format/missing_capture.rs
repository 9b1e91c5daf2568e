use cilog_core::{Format, Record};

#[derive(Format)]
#[cilog(grammar = "missing-capture.pest", record = Line)]
struct Oven;

#[derive(Record)]
#[cilog(grammar = "missing-capture.pest")]
struct Line;

fn main() {}
