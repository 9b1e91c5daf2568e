use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started<const N: usize = 1> {
    name: String,
}

fn main() {}
