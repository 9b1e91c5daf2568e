use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "endless-comment.pest")]
struct Line;

fn main() {}
