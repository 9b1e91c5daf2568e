use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    seconds: Option<i64>,
}

fn main() {}
