use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    seconds: f64,
}

fn main() {}
