use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "endless-counted-repetition.pest")]
struct Line;

fn main() {}
