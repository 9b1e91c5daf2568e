use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
enum Either {
    Blank(String),
    Word(String),
}

fn main() {}
