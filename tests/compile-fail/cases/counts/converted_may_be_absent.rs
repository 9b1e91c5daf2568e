use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    #[cilog(with = str::parse)]
    seconds: f64,
}

fn main() {}
