use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    r#type: String,
}

fn main() {}
