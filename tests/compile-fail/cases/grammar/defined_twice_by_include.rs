use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "defined-twice-by-include.pest")]
struct Line;

fn main() {}
