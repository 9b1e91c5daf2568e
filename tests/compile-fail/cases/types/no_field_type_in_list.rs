use cilog_core::Record;

struct Tag;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message<'a> {
    Started { name: &'a str, tag: Vec<Tag> },
    Finished,
    Text,
}

fn main() {}
