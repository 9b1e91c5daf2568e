use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "skipped-as-whitespace.pest")]
struct Line {
    gap: Vec<String>,
}

fn main() {}
