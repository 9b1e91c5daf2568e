use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "rewritten-list.pest")]
struct Line;

fn main() {}
