//! The `cilog` command, as whole processes.

use std::path::{Path, PathBuf};
use std::{env, thread};

use cilog_bench::report::{Target, megabytes, row, skipped};
use cilog_bench::{input, settings};

use crate::cargo;
use crate::files::{Files, Input};
use crate::program::Program;
use crate::timing::{ROUNDS, Series, rounds};

/// For the many formats.
const FEW_ROUNDS: usize = 7;
/// For a process that takes milliseconds.
const MANY_ROUNDS: usize = 51;

const RIPGREP: [&str; 5] = [
    "-aNP",
    "--no-unicode",
    r"^([^ ]+Z) (?:##\[([a-z]+)\])?(.*)$",
    "-r",
    r#"{"time":"$1","kind":"$2","text":"$3"}"#,
];

struct Cilog(PathBuf);

impl Cilog {
    fn find() -> Self {
        Self(env::var_os("CILOG_BENCH_BINARY").map_or_else(build, PathBuf::from))
    }

    fn parse(&self, threads: &str) -> Program {
        Program::new(&self.0, &["parse", "--threads", threads])
    }

    fn summary(&self, threads: &str) -> Program {
        Program::new(&self.0, &["summary", "--json", "--threads", threads])
    }

    fn on_one_thread(&self) -> [(&str, Program); 2] {
        [("parse", self.parse("1")), ("summary --json", self.summary("1"))]
    }
}

fn build() -> PathBuf {
    eprintln!("Building cilog in release");
    let args = ["build", "--release", "--package", "cilog", "--message-format", "json"];
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    cargo::run(&input::root(), &args).lines().find_map(executable).unwrap()
}

pub(crate) fn run() {
    let (cilog, bytes) = (Cilog::find(), settings::scaled(200));
    let files = Files::new(input::logs("gha"), bytes / 4);
    let times = bytes.div_ceil(files.bytes());
    let file = files.file(times);
    println!(
        "\nCommand: {:.0} MB of raw GitHub Actions logs, output to /dev/null, median of {ROUNDS}, {} cores",
        megabytes(file.bytes),
        thread::available_parallelism().map_or(1, usize::from),
    );
    against_ripgrep(&cilog, &file);
    two_threads(&cilog, &file, &files.folder(times));
    packed(&cilog, &file, &files, times);
    wrapping(&cilog, &files.file((bytes / 2).div_ceil(files.bytes())));
    peak_memory(&cilog, &file);
    growth(&cilog, &files.file(1), &files.file(10));
    one_sample(&cilog, &input::sample());
    other_formats(&cilog, &files.file(2));
}

/// In megabytes a second.
fn speeds<const N: usize>(count: usize, rivals: [(&Program, &Input); N]) -> [Series; N] {
    rounds(count, rivals, |(program, input)| megabytes(input.bytes) / program.seconds(&input.path))
}

fn ratio(label: &str, [ours, theirs]: [&Series; 2], least: f64) {
    let detail = format!("{:.0} MB/s against {:.0} MB/s", ours.median(), theirs.median());
    row(label, ours.over(theirs), "x", Target::AtLeast(least), &detail);
}

fn against_ripgrep(cilog: &Cilog, file: &Input) {
    let labels =
        ["parse --threads 1, against ripgrep", "summary --json --threads 1, against ripgrep"];
    let ripgrep = Program::new("rg", &RIPGREP);
    if !ripgrep.is_installed() {
        for label in &labels {
            skipped(label, "`rg` is not installed");
        }
        return;
    }
    assert!(ripgrep.reads_all(&file.path), "this ripgrep stops early if its output is /dev/null");
    let [parse, ripgrep, summary] =
        speeds(ROUNDS, [(&cilog.parse("1"), file), (&ripgrep, file), (&cilog.summary("1"), file)]);
    ratio(labels[0], [&parse, &ripgrep], 4.5);
    ratio(labels[1], [&summary, &ripgrep], 1.5);
}

fn two_threads(cilog: &Cilog, file: &Input, folder: &Input) {
    let parse = speeds(ROUNDS, [(&cilog.parse("2"), file), (&cilog.parse("1"), file)]);
    ratio("parse of one file, --threads 2 against 1", parse.each_ref(), 1.6);
    let summary = speeds(ROUNDS, [(&cilog.summary("2"), folder), (&cilog.summary("1"), folder)]);
    ratio("summary --json of a folder, --threads 2 against 1", summary.each_ref(), 1.6);
}

fn packed(cilog: &Cilog, plain: &Input, files: &Files, times: usize) {
    let (gzip, zstd, two) = (files.gzipped(times), files.in_zstd(times), cilog.summary("2"));
    let [plain, gzip, zstd] =
        speeds(ROUNDS, [(&cilog.summary("1"), plain), (&two, &gzip), (&two, &zstd)]);
    ratio("summary --json of gzip on two threads, against plain", [&gzip, &plain], 0.9);
    ratio("summary --json of zstd on two threads, against plain", [&zstd, &plain], 0.9);
}

/// What `cilog run` adds to the time of a command that does nothing but print.
fn wrapping(cilog: &Cilog, file: &Input) {
    let programs = [
        Program::new(&cilog.0, &["run", "--", "cat"]),
        Program::new("sh", &["-c", r#"cat "$0" | cat"#]),
        Program::new(&cilog.0, &["summary"]),
    ];
    let [wrapped, alone, summary] =
        rounds(ROUNDS, programs, |program| program.seconds(&file.path)).map(|times| times.median());
    let detail = format!(
        "{wrapped:.3} s against {alone:.3} s into a pipe, and {summary:.3} s for {:.0} MB",
        megabytes(file.bytes)
    );
    row(
        "run -- cat, added time against summary",
        (wrapped - alone) / summary,
        "x",
        Target::AtMost(1.0),
        &detail,
    );
}

fn peak_memory(cilog: &Cilog, file: &Input) {
    for (name, program) in cilog.on_one_thread() {
        let label = format!("{name}, peak memory on one thread");
        match program.peak_memory(&file.path) {
            Some(bytes) => row(&label, megabytes(bytes), "MB", Target::AtMost(32.0), ""),
            None => skipped(&label, "GNU `time` is not installed"),
        }
    }
}

fn growth(cilog: &Cilog, once: &Input, tenfold: &Input) {
    for (name, program) in cilog.on_one_thread() {
        let [short, long] = rounds(ROUNDS, [once, tenfold], |input| program.seconds(&input.path));
        let label = format!("{name}, time for ten times the input");
        let detail = format!(
            "{:.3} s against {:.3} s for {:.0} MB",
            long.median(),
            short.median(),
            megabytes(once.bytes)
        );
        row(&label, long.over(&short), "x", Target::AtMost(13.0), &detail);
    }
}

fn one_sample(cilog: &Cilog, sample: &Path) {
    let label = "summary of one sample log, time against rg -c error";
    let ripgrep = Program::new("rg", &["-c", "error"]).or_no_match();
    if !ripgrep.is_installed() {
        return skipped(label, "`rg` is not installed");
    }
    let rivals = [Program::new(&cilog.0, &["summary"]), ripgrep];
    let [ours, theirs] = rounds(MANY_ROUNDS, rivals, |program| program.seconds(sample) * 1e3);
    let detail = format!(
        "{:.1} ms against {:.1} ms, median of {MANY_ROUNDS}",
        ours.median(),
        theirs.median()
    );
    row(label, ours.over(&theirs), "x", Target::AtMost(2.0), &detail);
}

/// Each gets its turn beside `gha`.
fn other_formats(cilog: &Cilog, gha: &Input) {
    println!("\nCommand, parse of each format against gha: one thread, median of {FEW_ROUNDS}");
    let (registry, bytes) = (cilog_formats::registry(), settings::scaled(40));
    for name in registry.formats().map(|it| it.name()).filter(|it| !["gha", "plain"].contains(it)) {
        let logs = input::logs(name);
        let origin = if logs.is_empty() { ", generated" } else { "" };
        let files =
            Files::new(if logs.is_empty() { input::generated(name, 60) } else { logs }, bytes);
        let file = files.file(bytes.div_ceil(files.bytes()));
        let [ours, theirs] =
            speeds(FEW_ROUNDS, [(&cilog.parse("1"), &file), (&cilog.parse("1"), gha)]);
        let detail = format!(
            "{:.0} MB/s, on {:.3} MB repeated{origin}",
            ours.median(),
            megabytes(files.bytes())
        );
        row(name, ours.over(&theirs), "x", Target::AtLeast(0.4), &detail);
    }
}
