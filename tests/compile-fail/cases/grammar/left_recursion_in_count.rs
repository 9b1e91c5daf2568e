use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "left-recursion-in-count.pest")]
struct Line;

fn main() {}
