use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "left-recursion-after-option.pest")]
struct Line;

fn main() {}
