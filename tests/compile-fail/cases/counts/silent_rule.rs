use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "hidden.pest")]
struct Quiet {
    blank: String,
}

fn main() {}
