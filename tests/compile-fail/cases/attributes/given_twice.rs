use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest", rule = "name", rule = "tag")]
struct Name(String);

fn main() {}
