use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "catch-all-first.pest")]
enum Message {
    Started,
    Text,
}

fn main() {}
