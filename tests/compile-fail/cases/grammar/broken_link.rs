use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "broken-link.pest")]
struct Line;

fn main() {}
