use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "undefined-rule.pest")]
struct Line;

fn main() {}
