use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
union Code {
    small: u8,
    large: u64,
}

fn main() {}
