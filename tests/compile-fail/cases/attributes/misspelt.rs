use cilog_core::Record;

#[derive(Record)]
#[cilog(gramar = "job.pest")]
struct Name(String);

fn main() {}
