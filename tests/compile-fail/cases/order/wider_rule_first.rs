use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "wider-rule-first.pest")]
enum Message {
    Command,
    Started,
}

fn main() {}
