use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "common-not-included.pest")]
struct Line;

fn main() {}
