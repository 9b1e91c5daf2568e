use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    #[cilog(rule = "level")]
    time: String,
    message: Message,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started {
        #[cilog(rule = "name")]
        time: String,
    },
    Finished,
    Text,
}

fn main() {}
