use cilog_core::Format;

struct Line;

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = Line)]
struct Job;

fn main() {}
