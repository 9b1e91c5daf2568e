use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "wrong-middle.pest")]
struct Line;

fn main() {}
