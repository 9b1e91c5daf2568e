use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    #[cilog(rule = "level")]
    name: String,
    message: Message,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started { name: String },
    Finished,
    Text,
}

fn main() {}
