//! Every built-in format against the parser that pest generates from its grammar.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use cilog_core::conformance::{Report, check_any};
use flate2::read::MultiGzDecoder;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[test]
fn every_format_agrees_with_pest_on_its_examples() {
    for format in cilog_formats::registry().formats() {
        let is_plain = format.name() == "plain";
        let log = if is_plain {
            b"any text".to_vec()
        } else {
            fs::read(in_project(&format!("examples/logs/{}.log", format.name()))).unwrap()
        };
        let report = check_any(format, log).unwrap_or_else(|difference| panic!("{difference}"));
        assert!(report.records > 0 && (is_plain || report.examples > 0), "{format:?}: {report:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_corpus_record_agrees_with_pest() {
    let logs = packed_logs(&in_project("../shared/corpus"));
    let every_other =
        |first| logs.iter().skip(first).step_by(2).map(|path| check_log(path)).collect::<Vec<_>>();
    let reports = std::thread::scope(|scope| {
        let odd = scope.spawn(|| every_other(1));
        every_other(0).into_iter().chain(odd.join().unwrap()).collect::<Vec<_>>()
    });
    let sum = |count: fn(&Report) -> usize| reports.iter().map(count).sum::<usize>();
    println!(
        "{} logs, {} records: {} repeats, {} with a value that did not convert, {} too deep",
        reports.len(),
        sum(|report| report.records),
        sum(|report| report.repeats),
        sum(|report| report.bad_values),
        sum(|report| report.too_deep),
    );
    assert!(sum(|report| report.records) > 0);
}

fn check_log(path: &Path) -> Report {
    let mut log = Vec::new();
    MultiGzDecoder::new(File::open(path).unwrap()).read_to_end(&mut log).unwrap();
    check_any(cilog_formats::registry().detect(&log), &log)
        .unwrap_or_else(|difference| panic!("{}: {difference}", path.display()))
}

fn packed_logs(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| packed_logs(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "gz") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}
