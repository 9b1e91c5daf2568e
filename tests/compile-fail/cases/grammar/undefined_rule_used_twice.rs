use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "undefined-rule-used-twice.pest")]
struct Line;

fn main() {}
