use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "syntax-error.pest")]
struct Line;

fn main() {}
