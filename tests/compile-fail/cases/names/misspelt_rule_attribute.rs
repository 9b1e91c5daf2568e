use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest", rule = "finishd")]
struct Done;

fn main() {}
