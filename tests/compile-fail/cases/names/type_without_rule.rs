use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Heartbeat;

fn main() {}
