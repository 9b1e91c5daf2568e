use cilog_core::Record;

#[derive(Record)]
#[cilog = "job.pest"]
struct Name(String);

fn main() {}
