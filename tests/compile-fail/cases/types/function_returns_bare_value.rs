use cilog_core::Record;

fn length(text: &str) -> usize {
    text.len()
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    #[cilog(with = length)]
    name: usize,
}

fn main() {}
