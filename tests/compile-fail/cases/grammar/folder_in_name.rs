use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "grammars/times.pest")]
struct Line;

fn main() {}
