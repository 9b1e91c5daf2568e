use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "stops-short.pest")]
enum Message {
    Started,
    Text,
}

fn main() {}
