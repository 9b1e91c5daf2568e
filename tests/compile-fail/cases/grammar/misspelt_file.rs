use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "jbo.pest")]
struct Line;

fn main() {}
