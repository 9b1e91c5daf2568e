use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    message: Vec<Message>,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started {
        #[cilog(rule = "name")]
        kind: String,
    },
    Finished,
    Text,
}

fn main() {}
