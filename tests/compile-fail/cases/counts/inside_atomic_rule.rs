use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
struct Atomic {
    word: String,
}

fn main() {}
