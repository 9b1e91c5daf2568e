use cilog_core::Format;

#[derive(Format)]
struct Job;

fn main() {}
