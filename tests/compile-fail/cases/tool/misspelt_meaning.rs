use cilog_core::Tool;

#[derive(Tool)]
#[cilog(grammar = "misspelt-meaning.pest")]
struct Oven;

fn main() {}
