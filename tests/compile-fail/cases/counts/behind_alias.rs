use cilog_core::Record;

type Seconds = f64;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started,
    Finished { seconds: Seconds },
    Text,
}

fn main() {}
