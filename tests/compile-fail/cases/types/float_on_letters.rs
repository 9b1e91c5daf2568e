use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Name(f64);

fn main() {}
