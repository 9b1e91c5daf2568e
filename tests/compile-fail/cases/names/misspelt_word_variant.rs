use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Level {
    Info,
    Wran,
}

fn main() {}
