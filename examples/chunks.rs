//! A summarizer that is fed a stream in chunks, as a service would from a download.
//!
//! `cargo run --example chunks < examples/logs/gha.log`

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let registry = cilog_formats::registry();
    let mut summarizer = registry.summarizer();
    let mut chunk = [0; 4096];
    while let len @ 1.. = io::stdin().read(&mut chunk)? {
        summarizer.push(&chunk[..len]);
    }
    for job in summarizer.finish() {
        println!("{} job: {}", job.system, job.outcome);
        for cause in &job.causes {
            println!("line {}: {}", cause.line, cause.text);
        }
    }
    Ok(())
}
