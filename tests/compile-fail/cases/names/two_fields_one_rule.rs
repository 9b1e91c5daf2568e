use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    name: String,
    #[cilog(rule = "name")]
    title: String,
}

fn main() {}
