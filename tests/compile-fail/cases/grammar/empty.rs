use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "empty.pest")]
struct Line;

fn main() {}
