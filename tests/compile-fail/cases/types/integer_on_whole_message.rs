use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "times.pest")]
struct Exited(i64);

fn main() {}
