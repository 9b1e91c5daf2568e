use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "mutual-left-recursion.pest")]
struct Line;

fn main() {}
