use cilog_core::{Format, Record};

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started<'a> {
    nmae: &'a str,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message<'a> {
    Started(Started<'a>),
    Finished,
    Text,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line<'a> {
    message: Message<'a>,
}

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = Line)]
struct Job;

fn parses(text: &str) -> bool {
    Line::parse(text).is_ok()
}

fn main() {}
