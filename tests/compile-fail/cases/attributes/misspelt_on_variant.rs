use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started,
    Finished,
    #[cilog(rul = "text")]
    Other,
}

fn main() {}
