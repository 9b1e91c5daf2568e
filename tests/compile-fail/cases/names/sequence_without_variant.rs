use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "sequence-without-variant.pest")]
enum Line {
    Word,
}

fn main() {}
