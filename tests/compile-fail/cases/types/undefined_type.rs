use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    name: Strnig,
}

fn main() {}
