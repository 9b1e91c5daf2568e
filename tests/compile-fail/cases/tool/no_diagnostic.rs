use cilog_core::{Record, Tool};

#[derive(Record)]
#[cilog(grammar = "tool.pest")]
struct Burnt;

#[derive(Tool)]
#[cilog(name = "oven", grammar = "tool.pest", record = Burnt)]
struct Oven;

fn main() {}
