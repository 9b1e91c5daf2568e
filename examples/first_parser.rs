//! The README's first parser.

#![allow(missing_docs)]

use std::time::Duration;

use cilog_core::Record;

#[derive(Debug, Record)]
#[cilog(grammar_inline = r#"
    // include: <common>
    message  = { started | finished }
    started  = { "Starting " ~ name ~ EOI }
    finished = { "Finished " ~ name ~ " in " ~ took ~ (" (exit " ~ code ~ ")")? ~ EOI }
    name     = { non_blank }
    took     = { go_duration }
    code     = { signed }
"#)]
pub enum Message<'a> {
    Started { name: &'a str },
    Finished { name: &'a str, took: Duration, code: Option<i32> },
}

fn main() {
    println!("{:?}", Message::parse("Finished build in 1m3s (exit 2)"));
}
