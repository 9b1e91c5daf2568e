//! The library's own promises. The command's tests cover each kind of packing.

use std::io::{self, Read};
use std::num::NonZero;
use std::sync::Mutex;

use cilog_core::Registry;
use cilog_input::{Event, Input, Reader};

fn logs(count: usize) -> impl Iterator<Item = Input> {
    let lines = |index: usize| io::Cursor::new("a line\n".repeat(1 + index % 7 * 5_000));
    (0..count).map(move |index| Input::stream(&index.to_string(), lines(index)))
}

#[test]
fn the_error_of_one_call_names_the_file() {
    let error = cilog_input::summarize(&Registry::new(), "no-such.log").unwrap_err();
    assert!(error.to_string().starts_with("no-such.log: "), "{error}");
}

#[test]
fn records_come_in_order_on_any_number_of_threads() {
    let read = |count, threads| {
        let (registry, mut all) = (Registry::new(), Vec::new());
        let lines = |batch: &cilog_input::Batch<'_>| {
            let mut lines = Vec::new();
            batch.for_each(|entry| {
                lines.push((batch.source().parse::<usize>().unwrap(), entry.line))
            });
            lines
        };
        let reader = Reader::new(&registry).threads(NonZero::new(threads));
        let keep = |event| {
            if let Event::Item(lines) = event {
                all.extend(lines);
            }
            Ok(())
        };
        reader.records(logs(7).skip(7 - count), lines, keep).unwrap();
        all
    };
    for count in [1, 7] {
        let expected: Vec<_> = (7 - count..7)
            .flat_map(|log| (1..=1 + log * 5_000).map(move |line| (log, line)))
            .collect();
        assert!([1, 2, 5].iter().all(|threads| read(count, *threads) == expected));
    }
}

#[test]
fn a_failing_taker_stops_endless_inputs() {
    let endless = (0..9).map(|_| Input::stream("endless", io::repeat(b'\n').take(u64::MAX)));
    let registry = Registry::new();
    let reader = Reader::new(&registry).threads(NonZero::new(3));
    let stopped = reader.records(endless, |_| (), |_| Err(io::Error::other("enough")));
    assert_eq!(stopped.unwrap_err().to_string(), "enough");
}

#[test]
#[should_panic = "a scoped thread panicked"]
fn a_panic_in_the_work_reaches_the_caller() {
    let registry = Registry::new();
    let reader = Reader::new(&registry).threads(NonZero::new(2));
    _ = reader.each_log::<()>(logs(5), |_, _| panic!("in the work"), |_| Ok(()));
}

#[test]
fn progress_ends_at_the_size_of_the_files() {
    let (folder, registry, last) =
        (tempfile::tempdir().unwrap(), Registry::new(), Mutex::new((0, 0)));
    std::fs::write(folder.path().join("a.log"), "four\n").unwrap();
    std::fs::write(folder.path().join("b.png"), [1; 20]).unwrap();
    let watch = |read, total| *last.lock().unwrap() = (read, total);
    let reader = Reader::new(&registry).threads(NonZero::new(1)).progress(&watch);
    reader.summarize([folder.path()], |_| Ok(())).unwrap();
    assert_eq!(*last.lock().unwrap(), (25, 25));
}
