use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "ends-early.pest")]
struct Line;

fn main() {}
