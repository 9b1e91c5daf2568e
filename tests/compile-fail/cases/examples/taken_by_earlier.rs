use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "taken-by-earlier.pest")]
enum Message {
    Numbered,
    Text,
}

fn main() {}
