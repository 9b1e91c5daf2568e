use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
enum Several {
    Word,
    Number,
}

fn main() {}
