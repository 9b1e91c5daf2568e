use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "stack.pest")]
struct Line;

fn main() {}
