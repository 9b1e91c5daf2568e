//! Every built-in format against the parser that pest generates from its grammar.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use cilog_core::conformance::{Report, check_any};
use flate2::read::MultiGzDecoder;

use crate::support;

#[test]
fn every_format_agrees_with_pest_on_its_examples() {
    for format in cilog_formats::registry().formats() {
        let is_plain = format.name() == "plain";
        let log = if is_plain { b"any text".to_vec() } else { support::example(format.name()) };
        let report = check_any(format, log).unwrap_or_else(|difference| panic!("{difference}"));
        assert!(report.records > 0 && (is_plain || report.examples > 0), "{format:?}: {report:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_corpus_record_agrees_with_pest() {
    let mut logs = packed_logs(&support::shared("corpus"));
    // The largest are taken first, so that the threads end together.
    logs.sort_by_key(|path| path.metadata().unwrap().len());
    let reports = support::map_on_all_cores(logs, |path| check_log(&path));
    let sum = |count: fn(&Report) -> usize| reports.iter().map(count).sum::<usize>();
    println!(
        "{} logs, {} records: {} repeats, {} with a value that did not convert, {} too deep",
        reports.len(),
        sum(|it| it.records),
        sum(|it| it.repeats),
        sum(|it| it.bad_values),
        sum(|it| it.too_deep),
    );
    assert!(sum(|it| it.records) > 0);
}

fn check_log(path: &Path) -> Report {
    let mut log = Vec::new();
    MultiGzDecoder::new(File::open(path).unwrap()).read_to_end(&mut log).unwrap();
    check_any(cilog_formats::registry().detect(&log), &log)
        .unwrap_or_else(|difference| panic!("{}: {difference}", path.display()))
}

fn packed_logs(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|it| packed_logs(&it.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "gz") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}
