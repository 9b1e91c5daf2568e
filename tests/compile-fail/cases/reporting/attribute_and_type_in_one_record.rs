use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    #[cilog(colour = "red")]
    code: i32,
    seconds: f64,
}

fn main() {}
