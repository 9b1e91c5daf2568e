//! A log that is no CI system's, to one struct.

use std::hint::black_box;

use cilog_bench::report::{Target, megabytes, row};
use cilog_bench::{nginx, settings};

use crate::timing::{ROUNDS, rounds, seconds};

pub(crate) fn run() {
    let text = nginx::generated(settings::scaled(20));
    assert_eq!(nginx::check(&text), text.lines().count());
    let size = megabytes(text.len());
    let [derive, regex, winnow, by_hand] =
        rounds(ROUNDS, nginx::PASSES, |pass| size / seconds(|| pass(black_box(&text))));

    println!(
        "\nnginx's combined format: {size:.0} MB of generated lines, {:.0} MB/s, median of {ROUNDS}",
        derive.median()
    );
    for (name, peer, least) in [
        ("regex", regex, 3.0),
        ("winnow", winnow, 1.0),
        ("a hand-written parser on memchr", by_hand, 0.85),
    ] {
        let speed = format!("{:.0} MB/s", peer.median());
        row(&format!("against {name}"), derive.over(&peer), "x", Target::AtLeast(least), &speed);
    }
}
