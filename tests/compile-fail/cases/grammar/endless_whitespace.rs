use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "endless-whitespace.pest")]
struct Line;

fn main() {}
