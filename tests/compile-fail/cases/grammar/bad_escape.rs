use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "bad-escape.pest")]
struct Line;

fn main() {}
