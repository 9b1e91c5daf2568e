use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Name(#[cilog(rule = "tag")] String);

fn main() {}
