//! A summarizer that is fed a stream in chunks, as a service would from a download.
//!
//! `cargo run --example chunks < examples/logs/gha.log`

use std::io;

fn main() -> io::Result<()> {
    let registry = cilog_formats::registry();
    let mut summarizer = registry.summarizer();
    io::copy(&mut io::stdin(), &mut summarizer)?;
    for job in summarizer.finish() {
        println!("{} job: {}", job.system, job.outcome);
        for cause in &job.causes {
            println!("line {}: {}", cause.line, cause.text);
        }
    }
    Ok(())
}
