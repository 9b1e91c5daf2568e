use cilog_core::Record;

struct Code;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    code: Code,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Message {
    Started,
    Finished(Finished),
    Text,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    message: Message,
}

fn main() {}
