use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Record)]
#[cilog(grammar = "tool.pest", rule = "burnt")]
struct Burn;

impl Diagnostic for Burn {
    fn report(&self, _: &mut Report<'_>) {}
}

#[derive(Tool)]
#[cilog(name = "oven", grammar = "tool.pest", record = Burn)]
struct Oven;

fn main() {}
