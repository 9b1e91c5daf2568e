use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    seconds: f64,
}

fn main() {}
