use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started,
    Finished,
    Text,
    #[cilog(rule = "text")]
    Other,
}

fn main() {}
