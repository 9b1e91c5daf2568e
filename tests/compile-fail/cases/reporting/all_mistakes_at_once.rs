use cilog_core::{Format, Record};

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Line {
    levle: String,
    mesage: String,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
enum Level {
    Info,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    code: u8,
    seconds: f64,
}

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Name(std::path::PathBuf);

#[derive(Format)]
#[cilog(name = "job", grammar = "job.pest", record = Line, detect = "text")]
struct Job;

fn main() {}
