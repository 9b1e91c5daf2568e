use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Startd {
    name: String,
}

fn main() {}
