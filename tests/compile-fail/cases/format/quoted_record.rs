use cilog_core::Format;

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = "Line")]
struct Job;

fn main() {}
