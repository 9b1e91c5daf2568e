use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "missing-include.pest")]
struct Line;

fn main() {}
