use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "prefix-first.pest")]
enum Level {
    Warn,
    Warning,
}

fn main() {}
