use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
enum Optional {
    Word,
    Number,
}

fn main() {}
