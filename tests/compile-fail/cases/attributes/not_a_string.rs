use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = job)]
struct Name(String);

fn main() {}
