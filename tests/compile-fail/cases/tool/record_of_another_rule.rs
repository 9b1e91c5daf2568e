use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Record)]
#[cilog(grammar = "tool.pest", rule = "raw")]
struct Burnt;

impl Diagnostic for Burnt {
    fn report(&self, _: &mut Report<'_>) {}
}

#[derive(Tool)]
#[cilog(name = "oven", grammar = "tool.pest", record = Burnt)]
struct Oven;

fn main() {}
