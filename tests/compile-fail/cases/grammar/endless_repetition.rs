use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "endless-repetition.pest")]
struct Line;

fn main() {}
