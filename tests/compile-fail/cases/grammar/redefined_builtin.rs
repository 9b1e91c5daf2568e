use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "redefined-builtin.pest")]
struct Line;

fn main() {}
