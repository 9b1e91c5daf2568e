use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "text-left-over.pest")]
struct Line;

fn main() {}
