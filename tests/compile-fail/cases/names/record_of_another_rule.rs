use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    message: Started,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    name: String,
}

fn main() {}
