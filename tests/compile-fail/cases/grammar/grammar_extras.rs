use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "grammar-extras.pest")]
struct Line;

fn main() {}
