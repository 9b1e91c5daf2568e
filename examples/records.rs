//! Typed records from one format: the actions that a GitHub Actions job used, and their commits.
//!
//! `cargo run --example records -- examples/logs/gha.log`

use std::{env, error::Error, fs};

use cilog_core::Format;
use cilog_formats::gha::{Gha, Message};

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(env::args_os().nth(1).ok_or("name a log")?)?;
    let text = Gha::clean(&bytes);
    for entry in Gha::entries(&text) {
        let Some(line) = entry.record else { continue };
        if let Message::DownloadAction { name, reference, commit, .. } = line.message {
            println!("line {}: {name}@{reference} is {}", entry.line, commit.unwrap_or("unknown"));
        }
    }
    Ok(())
}
