use cilog_core::{Format, Record};

#[derive(Record)]
#[cilog(grammar = "broken-grammar-once.pest")]
struct Line {
    word: Word,
}

#[derive(Record)]
#[cilog(grammar = "broken-grammar-once.pest")]
struct Word(String);

#[derive(Format)]
#[cilog(name = "job", grammar = "broken-grammar-once.pest", record = Line)]
struct Job;

fn main() {}
