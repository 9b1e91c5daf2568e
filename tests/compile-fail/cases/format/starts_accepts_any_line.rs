use cilog_core::{Format, PlainLine};

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = PlainLine, starts = "text")]
struct Job;

fn main() {}
