use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "unreachable-choice.pest")]
struct Line;

fn main() {}
