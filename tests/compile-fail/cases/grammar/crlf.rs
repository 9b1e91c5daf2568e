use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "crlf.pest")]
struct Line;

fn main() {}
