use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    #[cilog(rule = "level")]
    time: std::time::Instant,
}

fn main() {}
