use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started<T> {
    name: T,
}

fn main() {}
