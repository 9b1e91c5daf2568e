//! The fuzz targets' checks, on example logs and archives that are damaged at random.

#[allow(unreachable_pub, reason = "it is also the fuzz crate's library")]
#[path = "../../fuzz/checks.rs"]
mod checks;

use std::path::Path;

use cilog_core::Summary;
use fastrand::Rng;

use crate::support::pack::{ARCHIVERS, COMPRESSORS};

use crate::support;

const NOISE: [&[u8]; 14] = [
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
    b"99999999999999999999",
    b"\nerror: no rule\n",
];

/// A log with noise put in and pieces cut out or copied, at times in UTF-16.
fn damaged(mut log: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(..12) {
        let mut piece = |longest: usize| {
            let at = rng.usize(..=log.len());
            at..log.len().min(at + rng.usize(..2) * rng.usize(..longest))
        };
        let (lost, copied) = (piece(200), log[piece(600)].to_vec());
        let noise = NOISE[rng.usize(..NOISE.len())];
        log.splice(lost, if copied.is_empty() { noise.to_vec() } else { copied });
    }
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", String::from_utf8_lossy(&log)).encode_utf16().flat_map(unit).collect()
    };
    let mut log: Vec<u8> = match rng.u8(..8) {
        0 => utf16(u16::to_le_bytes),
        1 => utf16(u16::to_be_bytes),
        _ => log,
    };
    log.truncate(log.len().saturating_sub(rng.usize(..30)));
    log
}

fn on_damaged_logs(rounds: usize, check: fn(&[u8])) {
    let mut rng = Rng::with_seed(1);
    for format in checks::REGISTRY.formats().filter(|it| it.name() != "plain") {
        for _ in 0..rounds {
            check(&damaged(support::example(format.name()), &mut rng));
        }
    }
}

#[test]
fn cleaning_gives_the_same_however_text_is_saved() {
    on_damaged_logs(10, checks::cleaning);
}

#[test]
fn records_cover_each_line_once_wherever_chunks_end() {
    on_damaged_logs(10, checks::framing);
}

#[test]
fn every_format_reads_any_text() {
    on_damaged_logs(5, checks::parsers);
}

#[test]
fn summaries_are_sound_wherever_chunks_end() {
    on_damaged_logs(10, checks::summarizer);
}

#[test]
fn wrappers_hide_no_error() {
    on_damaged_logs(5, checks::wrappers);
}

#[test]
fn no_report_shows_a_token() {
    on_damaged_logs(5, checks::masking);
}

#[test]
fn junit_xml_is_well_formed() {
    on_damaged_logs(5, checks::junit);
}

#[test]
fn a_damaged_grammar_loads_or_is_refused_with_its_place() {
    let mut rng = Rng::with_seed(1);
    for grammar in [
        &include_bytes!("../../bench/team.pest")[..],
        include_bytes!("../../examples/guide/grammars/kiln.pest"),
    ] {
        for _ in 0..30 {
            checks::grammars(&damaged(grammar.to_vec(), &mut rng));
        }
    }
}

#[test]
fn a_key_line_of_two_diagnostics_is_not_its_own_repeat() {
    checks::summarizer(b"Traceback (most recent call last):\n  unreadable\nFileNotFoundError: No such file or directory\n");
}

fn summarize_file(path: &Path) -> (Vec<Summary>, Vec<String>) {
    let run = support::run(support::command().args(["summary", "--json"]).arg(path), b"");
    assert!(matches!(run.status, Some(0 | 2)), "{}", run.stderr);
    let jobs = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    (jobs.collect(), run.stderr.split("cilog: ").skip(1).map(str::to_owned).collect())
}

#[test]
fn a_damaged_archive_gives_sound_jobs_or_a_message() {
    let (mut rng, packers) = (Rng::with_seed(2), [&COMPRESSORS[..], &ARCHIVERS[..]].concat());
    for _ in 0..120 {
        let mut bytes = support::example("gha");
        for _ in 0..rng.usize(1..3) {
            bytes = packers[rng.usize(..packers.len())].1(&bytes);
        }
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] ^= 1 << rng.u8(..8),
            _ => bytes = damaged(bytes, &mut rng),
        }
        checks::archives(&bytes, summarize_file);
    }
}
