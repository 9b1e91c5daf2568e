#![deny(deprecated)]

#[derive(cilog_core::Record)]
#[cilog(grammar_inline = "/// Example: done\nline = { \"done\" }")]
struct Line;

fn main() {}
