//! What the derive takes for a value that never converts, against the core's readers.

use std::time::Duration;

use cilog_core::{Format, Record, TimeOfDay, Timestamp, Value, conformance};
use cilog_grammar::{Clock, Texts};

const PIECES: &str = "0|1|59|2025|2025-01-02|2025/01/02|03:04:05|.|,|:| |T|t|Z|+01:00|-|+|e|E|and |ns|us|µs|μs|ms|s|m|h|d|milli|second|sec|min|minute|hr|hour|day|\u{a0}";

#[test]
fn a_text_that_converts_is_never_said_not_to() {
    let (pieces, mut rng) = (Vec::from_iter(PIECES.split('|')), fastrand::Rng::with_seed(1));
    let mut converted = [0; 3];
    for _ in 0..200_000 {
        let text: String =
            (0..rng.usize(1..5)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        for (clock, converts) in [
            (Clock::Duration, Duration::from_text(&text).is_some()),
            (Clock::Timestamp, Timestamp::from_text(&text).is_some()),
            (Clock::TimeOfDay, TimeOfDay::from_text(&text).is_some()),
        ] {
            assert!(!converts || Texts::of(clock).has(&text), "{text:?} is a {clock:?}");
            converted[clock as usize] += usize::from(converts);
        }
    }
    assert!(converted.iter().all(|count| *count > 100), "{converted:?}");
}

type Code = u8;

#[derive(Record)]
#[cilog(grammar = "exit.pest")]
struct Exit {
    #[allow(dead_code)]
    code: Code,
}

#[derive(Format)]
#[cilog(name = "exit", grammar = "exit.pest", record = Exit)]
struct Exits;

#[test]
#[should_panic = "the example at grammars/exit.pest:1, rule `exit`: `code` is \"300\", which does not convert"]
fn conformance_reports_the_example_that_the_compiler_cannot_judge() {
    conformance::check::<Exits>("exit 1");
}
