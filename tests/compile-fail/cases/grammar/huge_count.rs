use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "huge-count.pest")]
struct Line;

fn main() {}
