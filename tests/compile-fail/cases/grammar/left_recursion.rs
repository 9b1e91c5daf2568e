use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "left-recursion.pest")]
struct Line;

fn main() {}
