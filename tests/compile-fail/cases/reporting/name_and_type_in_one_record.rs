use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started { nmae: String },
    Finished { code: u8 },
    Text,
}

fn main() {}
