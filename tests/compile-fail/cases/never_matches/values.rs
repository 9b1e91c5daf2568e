use std::time::Duration;

use cilog_core::{Record, Timestamp};

#[derive(Record)]
#[cilog(grammar = "values.pest")]
struct Line {
    code: u8,
    time: Timestamp,
    took: Option<Duration>,
    age: Duration,
}

mod own_type_of_that_name {
    type Duration = String;

    #[derive(cilog_core::Record)]
    #[cilog(grammar = "values.pest")]
    struct Line {
        took: Duration,
    }
}

fn main() {}
