use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "not-utf8.pest")]
struct Line;

fn main() {}
