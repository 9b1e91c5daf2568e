//! A log that was saved, pasted or cut gives what the clean log gives, in every format.

use std::fs::{self, File};
use std::io::Read;

use cilog_core::{Format, Outcome, Plain, Registry, Summary};
use flate2::read::MultiGzDecoder;
use serde_json::{Value, json};

use crate::support;

#[test]
fn every_example_survives_every_form() {
    let registry = cilog_formats::registry();
    let names = registry.formats().map(|it| it.name()).filter(|name| *name != "plain");
    check(names.map(|name| (name.to_owned(), support::example(name))).collect());
}

#[test]
fn blanks_at_the_ends_of_lines_and_logs_move_nothing() {
    let registry = cilog_formats::registry();
    for name in registry.formats().map(|it| it.name()).filter(|name| *name != "plain") {
        let log = String::from_utf8(support::example(name)).unwrap();
        let job = |log: &str| registry.summarize(log.as_bytes()).pop().unwrap();
        assert_eq!(job(&format!("{log}  \n\n")).steps, job(&log).steps, "{name}");
        let padded = job(&log.replace('\n', " \n")).job;
        assert!(padded.is_none_or(|job| job == job.trim_end()), "{name}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn samples_and_small_corpus_logs_survive_every_form() {
    const MOST_BYTES: usize = 300_000;
    let files =
        ["samples", "corpus"].map(support::shared).into_iter().flat_map(walkdir::WalkDir::new);
    let logs = files.filter_map(|entry| {
        let (path, mut log) = (entry.unwrap().into_path(), Vec::new());
        match path.extension()?.to_str()? {
            "log" => log = fs::read(&path).unwrap(),
            "gz" => {
                let packed = MultiGzDecoder::new(File::open(&path).unwrap());
                packed.take(MOST_BYTES as u64).read_to_end(&mut log).unwrap();
            }
            _ => return None,
        }
        (log.len() < MOST_BYTES).then(|| (path.display().to_string(), log))
    });
    check(logs.collect());
}

fn check(logs: Vec<(String, Vec<u8>)>) {
    assert!(!logs.is_empty());
    let registry = cilog_formats::registry();
    let faults_of = |(name, bytes): (String, Vec<u8>)| {
        // Buildkite's stamps and Jenkins's notes are in escapes, and only their own formats can clean them.
        let is_stamped = ["buildkite", "jenkins"].contains(&registry.detect(&bytes).name());
        let text = if is_stamped { String::from_utf8_lossy(&bytes) } else { Plain::clean(&bytes) };
        let log = Log {
            registry: &registry,
            lines: text.lines().collect(),
            clean: registry.summarize(&bytes),
        };
        let found = log.saved_faults().into_iter().chain(log.cut_faults());
        found.map(|fault| format!("{name}: {fault}")).collect::<Vec<_>>()
    };
    let faults = support::map_on_all_cores(logs, faults_of).concat();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

struct Log<'a> {
    registry: &'a Registry,
    lines: Vec<&'a str>,
    clean: Vec<Summary>,
}

impl Log<'_> {
    fn each_line(&self, change: impl Fn(&str) -> String) -> Vec<u8> {
        self.lines.iter().map(|line| change(line)).collect::<String>().into_bytes()
    }

    /// Adds a byte to a line that tells the summary nothing, if there is one near the middle.
    fn with_stray(&self, byte: u8) -> Option<Vec<u8>> {
        let mut candidates = (self.lines.len() / 2..self.lines.len()).take(20);
        let with = |at: usize, byte: u8| {
            let (head, tail) = (self.lines[..=at].join("\n"), self.lines[at + 1..].join("\n"));
            [head.as_bytes(), &[byte, b'\n'], tail.as_bytes()].concat()
        };
        let at = candidates.find(|at| self.difference(&with(*at, b'x')).is_none())?;
        Some(with(at, byte))
    }

    fn saved_faults(&self) -> Vec<String> {
        let text = self.lines.join("\n") + "\n";
        let around = |above: &str, below: &str| format!("{above}{text}{below}").into_bytes();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let forms = [
            ("CRLF", self.each_line(|line| format!("{line}\r\n"))),
            (
                "BOMs",
                self.each_line(|line| format!("\u{feff}{}\n", line.replacen(' ', " \u{feff}", 1))),
            ),
            ("UTF-16LE", utf16(u16::to_le_bytes)),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            ("colours", self.each_line(|line| format!("\x1b[1;31m{line}\x1b[0m\n"))),
            ("trimmed", self.each_line(|line| format!("{}\n", line.trim_end()))),
            ("padded", self.each_line(|line| format!("{line}  \n"))),
            ("no-break spaces", text.replace(' ', "\u{a0}").into()),
            ("no last line end", text.trim_end().into()),
            ("empty lines", around("\n\n", "\n\n")),
            ("title", around("# Error: the nightly build failed\n\n", "")),
            ("sentence above", around("Here is the log that I get:\n", "")),
            ("sentence below", around("", "Does anyone know why?\n")),
            ("fence", around("```text\n", "```\n")),
        ];
        let strays = [("Latin-1", 0xe9), ("NUL", 0)];
        let strays =
            strays.into_iter().filter_map(|(form, byte)| Some((form, self.with_stray(byte)?)));
        let fault =
            |(form, log): (&str, Vec<u8>)| Some(format!("{form}: {}", self.difference(&log)?));
        forms.into_iter().chain(strays).filter_map(fault).collect()
    }

    fn difference(&self, log: &[u8]) -> Option<String> {
        let with_cause = |job: &Summary| {
            let cause = job.causes.first();
            [essentials(job), vec![json!(cause.map(|cause| cause.text.trim()))]].concat()
        };
        let all = |jobs: &[Summary]| {
            jobs.iter().flat_map(with_cause).chain([json!("end")]).collect::<Vec<_>>()
        };
        let mut pairs = all(&self.clean).into_iter().zip(all(&self.registry.summarize(log)));
        pairs.find(|(clean, got)| clean != got).map(|(clean, got)| format!("{got}, not {clean}"))
    }

    fn cut_faults(&self) -> Vec<String> {
        let count = self.lines.len();
        let summarize =
            |lines: &[&str]| self.registry.summarize((lines.join("\n") + "\n").as_bytes());
        let mut faults = Vec::new();
        for lost in [1, count / 4, count / 2].into_iter().filter(|_| count >= 20) {
            let (head, tail) =
                (summarize(&self.lines[..count - lost]), summarize(&self.lines[lost..]));
            let end =
                lost_end(&self.clean[head.len() - 1], &head[head.len() - 1], count - lost, lost);
            faults.extend(end.map(|fault| format!("last {lost} lines lost: {fault}")));
            // Without a marker, the lines that are left need not tell their system.
            let evidence = self.registry.evidence(self.lines[lost..].join("\n").as_bytes());
            // Jobs that run side by side come in the order of their first lines, which a cut can change.
            let candidates = &self.clean[self.clean.len() - tail.len()..];
            let by_name = candidates.iter().find(|it| it.job.is_some() && it.job == tail[0].job);
            let start = lost_head(by_name.unwrap_or(&candidates[0]), &tail[0], lost)
                .filter(|_| evidence.iter().any(|it| it.markers > 0));
            faults.extend(start.map(|fault| format!("first {lost} lines lost: {fault}")));
        }
        faults
    }
}

/// What every form must keep.
fn essentials(job: &Summary) -> Vec<Value> {
    let whole = [
        json!([job.system, job.job, job.outcome, job.exit_code, job.failed_step, job.complete]),
        json!([job.started, job.seconds]),
        json!(job.tests.as_ref().map(|tests| [
            tests.passed,
            tests.failed,
            tests.skipped,
            tests.flaky
        ])),
    ];
    let steps =
        job.steps.iter().map(|it| json!([it.name, it.depth, it.outcome, it.started, it.seconds]));
    whole.into_iter().chain(steps).collect()
}

fn lost_end(clean: &Summary, cut: &Summary, kept: usize, lost: usize) -> Option<String> {
    // A system may repeat its verdict, or write one more line after the one that ends its log.
    let is_settled = clean.outcome == Outcome::Success
        && (clean.outcome_line.is_some_and(|line| line <= kept) || (lost == 1 && cut.complete));
    let starts = |job: &Summary| -> Vec<_> {
        job.steps.iter().map(|it| it.first_line).filter(|line| *line <= kept).collect()
    };
    // Lines from before any step may have nothing that tells their system.
    let is_anonymous = starts(clean).is_empty() && cut.outcome == Outcome::Unknown;
    first_broken([
        (cut.system == clean.system || is_anonymous, "another system"),
        (cut.outcome != Outcome::Success || is_settled, "a pass"),
        (cut.started.is_none() || cut.started == clean.started, "another start"),
        (starts(cut) == starts(clean), "other steps"),
    ])
}

fn lost_head(clean: &Summary, cut: &Summary, lost: usize) -> Option<String> {
    let is_there = |line: usize| line > lost;
    let has_failed_step =
        clean.steps.iter().all(|it| !it.outcome.is_failed() || is_there(it.first_line));
    let has_ending = clean.outcome_line.is_some_and(is_there) && has_failed_step;
    // A step may be named a few lines before it starts.
    let mut steps = clean.steps.iter().filter(|it| it.first_line > lost + 3);
    let has_steps =
        steps.all(|step| cut.steps.iter().any(|it| it.first_line + lost == step.first_line));
    // Where no line states a pass, the part that is lost may have failed.
    let is_in_doubt = clean.outcome == Outcome::Success
        && !clean.outcome_stated
        && cut.outcome == Outcome::Unknown;
    first_broken([
        (cut.system == clean.system, "another system"),
        (!has_ending || is_in_doubt || cut.outcome == clean.outcome, "another outcome"),
        (!has_ending || cut.exit_code == clean.exit_code, "another exit code"),
        (has_steps, "a step is missing"),
    ])
}

fn first_broken<const N: usize>(checks: [(bool, &str); N]) -> Option<String> {
    checks.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault.to_owned())
}

#[test]
fn a_title_or_a_fence_around_captured_output_is_no_cause() {
    let registry = cilog_formats::registry();
    for (above, below) in [("# Error: no bread\n\n", ""), ("ERROR: it fails\n\n```text\n", "```\n")]
    {
        let mut summarizer = registry.summarizer().with_exit_code(1);
        summarizer.push(format!("{above}heating\nthe oven is cold\n{below}").as_bytes());
        let causes: Vec<_> =
            summarizer.finish().remove(0).causes.into_iter().map(|cause| cause.text).collect();
        assert_eq!(causes, ["the oven is cold"], "{above}");
    }
}
