use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "unclosed-rule.pest")]
struct Line;

fn main() {}
