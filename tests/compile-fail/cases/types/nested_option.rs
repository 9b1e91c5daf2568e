use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    seconds: Option<Option<f64>>,
}

fn main() {}
