use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "several-lines.pest")]
struct Line;

fn main() {}
