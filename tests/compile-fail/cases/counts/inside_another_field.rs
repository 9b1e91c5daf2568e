use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
struct Outer {
    inner: String,
    word: String,
}

fn main() {}
