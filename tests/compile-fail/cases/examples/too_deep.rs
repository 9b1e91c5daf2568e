use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "too-deep.pest")]
struct Line;

fn main() {}
