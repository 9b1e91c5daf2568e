use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    #[cilog(rul = "name")]
    title: String,
}

fn main() {}
