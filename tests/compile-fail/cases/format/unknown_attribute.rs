use cilog_core::{Format, PlainLine};

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = PlainLine, colour = "red")]
struct Job;

fn main() {}
