use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Started {
    name: std::path::PathBuf,
}

fn main() {}
