use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
enum Tree {
    Word,
}

fn main() {}
