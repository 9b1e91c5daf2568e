use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest", colour = "red")]
struct Name(String);

fn main() {}
