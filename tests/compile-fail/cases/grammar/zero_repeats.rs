use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "zero-repeats.pest")]
struct Line;

fn main() {}
