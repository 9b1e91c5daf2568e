use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "job.pest")]
struct Finished {
    #[cilog(with = "str::parse")]
    code: std::net::IpAddr,
}

fn main() {}
