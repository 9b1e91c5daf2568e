//! The benchmark's logs: real ones where the corpus is at hand, and generated ones elsewhere.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use cilog_core::{AnyFormat, Format};
use fastrand::Rng;
use flate2::read::MultiGzDecoder;

/// The repository's folder.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Whether real logs are at hand.
pub fn has_corpus() -> bool {
    root().join("../shared/corpus").is_dir()
}

/// One log of ordinary size from GitHub Actions.
pub fn sample() -> PathBuf {
    root().join(if has_corpus() { "../shared/samples/gha.log" } else { "examples/logs/gha.log" })
}

/// The logs of a built-in format as they are, with their escapes and CRs. Each ends a line.
pub fn logs(format: &str) -> Vec<Vec<u8>> {
    if !has_corpus() {
        return generated(format, 60);
    }
    let registry = cilog_formats::registry();
    let system = registry.format(format).unwrap().system();
    let of_set = |set: &str| fs::read_dir(root().join("../shared/corpus").join(set));
    let folder = of_set(system).or_else(|_| of_set("systems")).unwrap();
    let mut paths: Vec<_> = folder.map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "gz"));
    paths.sort();
    let mut logs: Vec<_> = paths.iter().map(|path| unpack(path)).collect();
    logs.retain(|log| !is_utf16(log) && registry.detect(log).name() == format);
    for log in logs.iter_mut().filter(|log| !log.ends_with(b"\n")) {
        log.push(b'\n');
    }
    logs
}

fn unpack(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    MultiGzDecoder::new(fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

/// Such a log cannot be joined to others in one file.
fn is_utf16(log: &[u8]) -> bool {
    matches!(log, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, ..] | [0, ..])
}

/// Variations of a format's example log: its lines of output repeat, and end in other words.
pub fn generated(format: &str, count: usize) -> Vec<Vec<u8>> {
    let example = fs::read_to_string(root().join(format!("examples/logs/{format}.log"))).unwrap();
    let output = output_lines(cilog_formats::registry().format(format).unwrap(), &example);
    let words: Vec<&str> = example.split_whitespace().collect();
    let mut rng = Rng::with_seed(1);
    let mut log = || {
        let mut log = String::new();
        for (line, number) in example.lines().zip(1..) {
            let is_output = output.contains(&number);
            for _ in 0..if is_output { rng.usize(1..200) } else { 1 } {
                log.push_str(line);
                for _ in 0..if is_output { rng.usize(..8) } else { 0 } {
                    log.extend([" ", words[rng.usize(..words.len())]]);
                }
                log.push('\n');
            }
        }
        log.into_bytes()
    };
    (0..count).map(|_| log()).collect()
}

fn output_lines(format: &AnyFormat, log: &str) -> HashSet<usize> {
    let mut lines = HashSet::new();
    format.reader().push(log.as_bytes()).for_each(|entry| {
        if entry.kind == "text" {
            lines.insert(entry.line);
        }
    });
    lines
}

/// At least `bytes` of clean records, shuffled, since a processor learns a sample that repeats.
pub fn shuffled<F: Format>(bytes: usize) -> String {
    let logs = logs(F::NAME);
    let logs: Vec<_> = logs.iter().map(|log| F::clean(log)).collect();
    let mut records: Vec<&str> =
        logs.iter().flat_map(|log| F::entries(log).map(|entry| entry.text)).collect();
    assert!(!records.is_empty(), "there is no log of {}", F::NAME);
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    loop {
        rng.shuffle(&mut records);
        for record in &records {
            text.extend([record, "\n"]);
            if text.len() >= bytes {
                return text;
            }
        }
    }
}
