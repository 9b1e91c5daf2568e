use cilog_core::Record;

struct Secret;

fn secret(_: &str) -> Option<Secret> {
    Some(Secret)
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    #[cilog(with = secret)]
    name: Secret,
}

fn main() {}
