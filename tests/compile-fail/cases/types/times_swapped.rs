use cilog_core::{Record, TimeOfDay, Timestamp};

#[derive(Record)]
#[cilog(grammar = "times.pest")]
struct Line {
    stamp: TimeOfDay,
    clock: Timestamp,
}

fn main() {}
