use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "wrong-start.pest")]
struct Line;

fn main() {}
