use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Record)]
#[cilog(grammar = "tool.pest")]
enum Message {
    Burnt,
    Vague,
}

impl Diagnostic for Message {
    fn report(&self, _: &mut Report<'_>) {}
}

#[derive(Tool)]
#[cilog(name = "oven", grammar = "tool.pest", record = Message)]
struct Oven;

fn main() {}
