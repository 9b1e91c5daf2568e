use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    tag: String,
}

fn main() {}
