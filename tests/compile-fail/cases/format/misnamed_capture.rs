use cilog_core::{Format, Record};

#[derive(Record)]
#[cilog(grammar = "misnamed.pest")]
struct Line;

#[derive(Format)]
#[cilog(grammar = "misnamed.pest", record = Line)]
struct Misnamed;

fn main() {}
