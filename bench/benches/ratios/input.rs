//! The benchmark's logs: real lines where the corpus is at hand, and generated ones elsewhere.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use cilog_core::Format;
use fastrand::Rng;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub(crate) fn has_corpus() -> bool {
    root().join("../shared/corpus").is_dir()
}

/// The cleaned logs of the corpus that `F` reads, in the order of their names.
pub(crate) fn logs<F: Format>() -> Vec<String> {
    if !has_corpus() {
        return generated::<F>();
    }
    let folder = fs::read_dir(root().join("../shared/corpus").join(F::SYSTEM)).unwrap();
    let mut paths: Vec<_> = folder
        .map(|it| it.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "gz"))
        .collect();
    paths.sort();
    let unpack = |path: &PathBuf| {
        let mut bytes = Vec::new();
        flate2::read::MultiGzDecoder::new(fs::File::open(path).unwrap())
            .read_to_end(&mut bytes)
            .unwrap();
        F::clean(&bytes).into_owned()
    };
    let is_of_format = |log: &String| {
        F::entries(log).filter(|it| it.record.is_some()).count() * 2 > log.lines().count()
    };
    paths.iter().map(unpack).filter(is_of_format).collect()
}

/// The example log, many times over, with other words at the ends of its lines of output.
fn generated<F: Format>() -> Vec<String> {
    let example = fs::read(root().join(format!("examples/logs/{}.log", F::NAME))).unwrap();
    let example = F::clean(&example);
    let words: Vec<&str> = example.split_whitespace().collect();
    let mut rng = Rng::with_seed(1);
    let mut log = || {
        let mut log = String::new();
        for entry in F::entries(&example) {
            let is_output = entry.to_any().kind == "text";
            for _ in 0..if is_output { rng.usize(1..200) } else { 1 } {
                log.push_str(entry.text);
                log.extend(
                    (0..rng.usize(..8) * usize::from(is_output))
                        .flat_map(|_| [" ", words[rng.usize(..words.len())]]),
                );
                log.push('\n');
            }
        }
        log
    };
    (0..60).map(|_| log()).collect()
}

/// At least `bytes` of records, shuffled, since a processor learns a small sample that repeats.
pub(crate) fn shuffled<F: Format>(bytes: usize) -> String {
    let logs = logs::<F>();
    let mut records: Vec<&str> =
        logs.iter().flat_map(|log| F::entries(log).map(|entry| entry.text)).collect();
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    while text.len() < bytes {
        rng.shuffle(&mut records);
        text.extend(records.iter().flat_map(|record| [record, "\n"]));
    }
    text
}
