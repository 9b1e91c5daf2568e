use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "pest-keyword.pest")]
struct Line;

fn main() {}
