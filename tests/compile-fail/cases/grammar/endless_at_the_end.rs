use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "endless-at-the-end.pest")]
struct Line;

fn main() {}
