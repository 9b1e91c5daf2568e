use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started<'a, 'b> {
    name: &'a str,
    tag: Vec<&'b str>,
}

fn main() {}
