use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = "line = { ANY* }", grammar = "toy.pest")]
struct Line;

fn main() {}
