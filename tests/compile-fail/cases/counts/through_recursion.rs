use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
struct Tree {
    word: String,
}

fn main() {}
