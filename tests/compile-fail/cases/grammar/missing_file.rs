use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "nowhere-to-be-found.pest")]
struct Line;

fn main() {}
