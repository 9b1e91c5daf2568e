use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    #[cilog(with = "hex")]
    code: u8,
}

fn main() {}
