use cilog_core::Record;

#[derive(Record)]
// No attribute.
struct Name(String);

fn main() {}
