use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    name: Name,
}

#[derive(Record)]
#[cilog(grammar = "other-name.pest")]
struct Name(String);

fn main() {}
