use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
struct Peeking {
    word: String,
}

fn main() {}
