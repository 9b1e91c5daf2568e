use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Level {
    Info,
}

fn main() {}
