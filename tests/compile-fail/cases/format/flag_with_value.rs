use cilog_core::{Format, PlainLine};

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = PlainLine, keep_escapes = true)]
struct Job;

fn main() {}
