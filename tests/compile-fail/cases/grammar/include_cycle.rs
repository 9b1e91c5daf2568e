use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "include-cycle.pest")]
struct Line;

fn main() {}
