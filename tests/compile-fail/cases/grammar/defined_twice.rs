use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "defined-twice.pest")]
struct Line;

fn main() {}
