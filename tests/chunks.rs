//! For every format: records do not depend on where chunks end, and cover each line once.

mod support;

use cilog_core::{AnyEntry, AnyFormat, Entry, Format, Plain};
use fastrand::Rng;
use serde_json::{Value, json};

const NOISE: [&[u8]; 12] = [
    b"\n",
    b"\n\n",
    b"\r\n",
    b"\r",
    b"\x1b[31m",
    b"\x1b[",
    b"^[[0m",
    b"\xef\xbb\xbf",
    b"\xff",
    b"\xe2\x82",
    "€𝄞".as_bytes(),
    b"\0",
];

/// An example log with noise put in and pieces cut out, at times in UTF-16.
fn damaged(format: &str, rng: &mut Rng) -> Vec<u8> {
    let mut log = support::example(if format == "plain" { "gha" } else { format });
    for _ in 0..rng.usize(..12) {
        let at = rng.usize(..=log.len());
        let end = log.len().min(at + rng.usize(..2) * rng.usize(..200));
        log.splice(at..end, NOISE[rng.usize(..NOISE.len())].iter().copied());
    }
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", String::from_utf8_lossy(&log)).encode_utf16().flat_map(unit).collect()
    };
    let mut log: Vec<u8> = match rng.u8(..8) {
        0 => utf16(u16::to_le_bytes),
        1 => utf16(u16::to_be_bytes),
        _ => log,
    };
    log.truncate(log.len() - rng.usize(..30));
    log
}

fn chunks<'l>(mut log: &'l [u8], rng: &mut Rng) -> Vec<&'l [u8]> {
    let longest = [1, 7, 300][rng.usize(..3)];
    std::iter::from_fn(|| {
        log.split_off(..rng.usize(..=longest).min(log.len()))
            .filter(|it| !it.is_empty() || !log.is_empty())
    })
    .collect()
}

fn records(format: &AnyFormat, chunks: &[&[u8]]) -> Vec<Value> {
    let (mut reader, mut records) = (format.reader(), Vec::new());
    let mut keep = |entry: &AnyEntry<'_>| records.push(json!(entry));
    chunks.iter().for_each(|chunk| reader.push(chunk).for_each(&mut keep));
    reader.finish().for_each(keep);
    records
}

#[test]
fn records_do_not_depend_on_where_chunks_end() {
    let mut rng = Rng::with_seed(1);
    for format in cilog_formats::registry().formats() {
        for round in 0..30 {
            let log = damaged(format.name(), &mut rng);
            assert_eq!(
                records(format, &chunks(&log, &mut rng)),
                records(format, &[&log]),
                "{format:?}, round {round}"
            );
        }
    }
}

fn assert_covers_each_line_once<F: Format>() {
    let mut rng = Rng::with_seed(2);
    let place = |entry: Entry<'_, F::Record<'_>>| (entry.line, entry.text.to_owned());
    for _ in 0..60 {
        let log = damaged(F::NAME, &mut rng);
        let (mut reader, mut read) = (F::reader(), Vec::new());
        chunks(&log, &mut rng).iter().for_each(|chunk| read.extend(reader.push(chunk).map(place)));
        read.extend(reader.finish().map(place));

        let text = F::clean(&log);
        assert_eq!(read, F::entries(&text).map(place).collect::<Vec<_>>());
        let lines = read.iter().flat_map(|(first, text)| (*first..).zip(text.split('\n')));
        assert!(lines.eq((1..).zip(text.split_terminator('\n'))));
    }
}

#[test]
fn entries_cover_each_line_once() {
    assert_covers_each_line_once::<cilog_formats::copr::Copr>();
    assert_covers_each_line_once::<cilog_formats::gha::Gha>();
    assert_covers_each_line_once::<cilog_formats::luci::Luci>();
    assert_covers_each_line_once::<cilog_formats::taskcluster::Taskcluster>();
    assert_covers_each_line_once::<Plain>();
}

#[test]
fn summaries_do_not_depend_on_where_chunks_end() {
    let (registry, mut rng) = (cilog_formats::registry(), Rng::with_seed(3));
    for format in registry.formats() {
        for round in 0..20 {
            let log = damaged(format.name(), &mut rng);
            for mut summarizer in
                [registry.summarizer(), registry.summarizer_for(registry.detect(&log))]
            {
                chunks(&log, &mut rng).iter().for_each(|chunk| summarizer.push(chunk));
                assert_eq!(
                    summarizer.finish(),
                    registry.summarize(&log),
                    "{format:?}, round {round}"
                );
            }
        }
    }
}
