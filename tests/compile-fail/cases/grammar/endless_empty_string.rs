use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "endless-empty-string.pest")]
struct Line;

fn main() {}
