//! What holds for any bytes at all. The fuzz targets and `tests/suite/properties.rs` share these checks.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::LazyLock;

use cilog_core::limits::{CAUSES, EXCERPT_LINES, PROBLEMS, STEPS};
use cilog_core::{
    AnyEntry, AnyFormat, Entry, Format, Outcome, Plain, Problem, Registry, Summary, Timestamp,
};
use cilog_formats::{copr::Copr, gha::Gha, luci::Luci};
use fastrand::Rng;
use serde_json::{Value, json};

/// Every format and tool.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(cilog_formats::registry);

/// Cleaning moves no line, leaves no noise, and gives the same however the text was saved.
pub fn cleaning(log: &[u8]) {
    let text = Plain::clean(log);
    assert!(!text.contains(['\u{feff}', '\0']) && !text.contains("\r\n") && !text.ends_with('\r'));

    // With an LF first, no CR is a line end.
    let saved = format!("\u{feff}\n{}", String::from_utf8_lossy(log));
    let clean = Plain::clean(saved.as_bytes());
    let each_alone =
        saved.split('\n').map(|line| Plain::clean(format!("\n{line}").as_bytes())[1..].to_owned());
    assert!(each_alone.eq(clean.split('\n')));
    assert_eq!(Plain::clean(saved.replace('\n', "\r\n").as_bytes()), clean);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(Plain::clean(&saved.encode_utf16().flat_map(unit).collect::<Vec<_>>()), clean);
    }
    each_line_once::<Plain>(log);
}

/// Records do not depend on where chunks end, and cover each line once.
pub fn framing(log: &[u8]) {
    for format in formats(log) {
        let records = |chunks: &[&[u8]]| {
            let mut records = Vec::new();
            read(format, chunks, |it| records.push((it.part, serde_json::to_string(it).unwrap())));
            records
        };
        assert_eq!(records(&chunks(log)), records(&[log]), "{format:?}");
    }
    each_line_once::<Copr>(log);
    each_line_once::<Gha>(log);
    each_line_once::<Luci>(log);
}

fn each_line_once<F: Format>(log: &[u8]) {
    let place = |entry: Entry<'_, F::Record<'_>>| (entry.line, entry.text.to_owned());
    let (mut reader, mut read) = (F::reader(), Vec::new());
    for chunk in chunks(log) {
        read.extend(reader.push(chunk).map(place));
    }
    read.extend(reader.finish().map(place));

    let text = F::clean(log);
    assert_eq!(read, F::entries(&text).map(place).collect::<Vec<_>>(), "{}", F::NAME);
    let lines = read.iter().flat_map(|(first, text)| (*first..).zip(text.split('\n')));
    assert!(lines.eq((1..).zip(text.split_terminator('\n'))), "{}", F::NAME);
}

/// Every format reads any text, as records in order whose JSON reads back.
pub fn parsers(log: &[u8]) {
    let lines = line_count(log);
    for format in REGISTRY.formats() {
        let (mut part, mut next_line) = (0, 1);
        read(format, &[log], |entry| {
            assert!((part..=part + 1).contains(&entry.part), "{format:?} {entry:?}");
            assert!((next_line..=lines).contains(&entry.line), "{format:?} {entry:?}");
            (part, next_line) = (entry.part, entry.line + entry.text.split('\n').count());

            let mut keys = Vec::new();
            entry.fields.for_each(|key, _| keys.push(key.to_owned()));
            let fields: Value = json!(entry.fields);
            assert_eq!(fields.as_object().unwrap().len(), keys.len(), "{format:?} {entry:?}");
            let time: Option<Timestamp> = serde_json::from_value(json!(entry.time)).unwrap();
            assert_eq!(time, entry.time);
        });
    }
}

/// Summaries do not depend on where chunks end, and agree with themselves and the log.
pub fn summarizer(log: &[u8]) {
    let summarize = |mut summarizer: cilog_core::Summarizer, chunks: &[&[u8]]| {
        let mut jobs = Vec::new();
        for chunk in chunks {
            summarizer.push(chunk);
            jobs.extend(summarizer.take_ended());
        }
        [jobs, summarizer.finish()].concat()
    };
    let jobs = REGISTRY.summarize(log);
    assert_eq!(summarize(REGISTRY.summarizer(), &chunks(log)), jobs);
    assert_eq!(summarize(REGISTRY.summarizer_for(REGISTRY.detect(log)), &chunks(log)), jobs);
    let forced = summarize(REGISTRY.summarizer_for(any_format(log)), &[log]);
    for jobs in [jobs, forced] {
        assert!(!jobs.is_empty());
        assert!(jobs.iter().map(|job| job.part).eq(0..jobs.len()));
        for job in &jobs {
            check_job(job, line_count(log));
        }
    }
}

/// `read` gives a file's jobs and the messages about it. All of them name the file.
pub fn archives(bytes: &[u8], read: impl Fn(&Path) -> (Vec<Summary>, Vec<String>)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    std::fs::write(&path, bytes).unwrap();
    let (jobs, messages) = read(&path);
    for named in jobs.iter().map(|job| &job.source).chain(&messages) {
        assert!(named.starts_with(path.to_str().unwrap()), "{named}");
    }
    assert!(!jobs.is_empty() || !messages.is_empty(), "the file is passed over in silence");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "something was unpacked");
    for job in &jobs {
        check_job(job, usize::MAX);
    }
}

/// Any text is refused with a place and a reason, or loads. What loads reads logs as a built-in grammar does.
pub fn grammars(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let grammars = match cilog_load::Grammars::from_text("fuzz.pest", &text) {
        Ok(grammars) => grammars,
        Err(error) => return assert!(error.to_string().starts_with("fuzz.pest"), "{error}"),
    };
    let examples = text
        .lines()
        .filter_map(|it| it.strip_prefix("/// example: ").or(it.strip_prefix("/// | ")));
    let log: String = examples.chain(text.lines()).flat_map(|line| [line, "\n"]).collect();
    let registry = grammars.add_to(Registry::new());
    for format in registry.formats() {
        read(format, &[log.as_bytes()], |entry| _ = json!(entry));
        let mut summarizer = registry.summarizer_for(format);
        summarizer.push(log.as_bytes());
        for job in summarizer.finish() {
            check_job(&job, line_count(log.as_bytes()));
        }
    }
}

/// Behind any wrappers, in any streams, a job is sound, and a compile error among the lines of another stream is found.
pub fn wrappers(log: &[u8]) {
    const PREFIXES: [&str; 9] = [
        "#7 0.520 ",
        "#12 104.1 ",
        "[10:00:01] ",
        "oven  | ",
        "@bakery/oven:test: ",
        "  3>",
        "5: ",
        "    [javac] ",
        "<~> ",
    ];
    let (mut rng, text) = (rng(log), Plain::clean(log));
    let streams =
        [(); 2].map(|()| String::from_iter((0..rng.usize(..6)).flat_map(|_| rng.choice(PREFIXES))));
    let mut wrapped = String::from("#99 0.100 crust.c:3:5: error: no heat\n");
    let every = rng.usize(1..40);
    for (index, line) in text.lines().enumerate() {
        wrapped.extend([&streams[index / every % 2], line, "\n"]);
    }
    let mut summarizer = REGISTRY.summarizer_for(REGISTRY.format("plain").unwrap());
    summarizer.push(wrapped.as_bytes());
    let job = summarizer.finish().remove(0);
    check_job(&job, line_count(wrapped.as_bytes()));
    let first = &job.problems[0];
    assert_eq!(
        (first.line, first.file.as_deref(), first.stream.as_deref()),
        (1, Some("crust.c"), Some("#99"))
    );
}

/// A token stays out of every report, wherever it stands as a word of its own.
pub fn masking(log: &[u8]) {
    const SECRET: &str = "Zq7Xw2Lk9Rv4Tn6Bm1Yc8Hd3Jf5Gs0PaUe2W";
    let (mut rng, mut text) = (rng(log), Plain::clean(log).replace(SECRET, "flour"));
    let mut blanks: Vec<_> =
        text.match_indices(' ').map(|(at, _)| at).filter(|_| rng.u8(..8) == 0).collect();
    while let Some(at) = blanks.pop() {
        text.insert_str(at, &format!(" ghp_{SECRET}"));
    }
    let mut summarizer = REGISTRY.summarizer().with_exit_code(1).with_output(1 << 20);
    summarizer.push(text.as_bytes());
    let jobs = summarizer.finish();
    let mut context = cilog_report::Context::new(4000);
    for job in jobs.iter().cloned() {
        context.add(job);
    }
    let lines = text.lines().map(|line| cilog_report::masked(line).into_owned());
    for shown in [context.finish().unwrap(), cilog_report::markdown(jobs)].into_iter().chain(lines)
    {
        assert!(!shown.contains(SECRET), "{shown}");
    }
}

/// The XML is well-formed, and has a case for each result.
pub fn junit(log: &[u8]) {
    let (sender, results) = std::sync::mpsc::channel();
    let mut summarizer = REGISTRY.summarizer().on_test(move |_, result| _ = sender.send(result));
    summarizer.push(log);
    _ = summarizer.finish();
    let (results, mut xml): (Vec<_>, _) = (results.try_iter().collect(), Vec::new());
    let mut junit = cilog_report::Junit::start(&mut xml).unwrap();
    junit.add(Plain::clean(log).lines().next().unwrap_or_default(), &results).unwrap();
    junit.finish().unwrap();
    let document = roxmltree::Document::parse(str::from_utf8(&xml).unwrap()).unwrap();
    assert_eq!(
        document.descendants().filter(|it| it.has_tag_name("testcase")).count(),
        results.len()
    );
}

fn check_job(job: &Summary, lines: usize) {
    let is_within = |first: usize, last: usize| 1 <= first && first <= last && last <= lines;
    let is_duration = |seconds: Option<f64>| seconds.is_none_or(|it| it.is_finite() && it >= 0.0);
    assert!(job.steps.len() <= STEPS + 1 && job.problems.len() <= PROBLEMS);
    assert!(job.causes.len() <= if job.outcome == Outcome::Success { 0 } else { CAUSES });
    assert!(job.outcome_line.is_none_or(|line| is_within(line, line)), "{job:?}");
    assert!(is_duration(job.seconds), "{job:?}");
    if let Some(failed) = &job.failed_step {
        assert!(job.outcome.is_failed(), "{job:?}");
        assert!(job.steps.iter().any(|step| step.name == *failed), "{job:?}");
    }
    assert!(job.steps.is_sorted_by_key(|step| step.first_line), "{:?}", job.steps);
    for step in &job.steps {
        assert!(is_within(step.first_line, step.last_line), "{step:?}");
        assert!(is_duration(step.seconds), "{step:?}");
    }
    assert!(job.problems.is_sorted_by_key(|problem| problem.line), "{:?}", job.problems);
    for problem in job.causes.iter().chain(&job.problems) {
        assert!(is_within(problem.first_line, problem.last_line), "{problem:?}");
        check_problem(problem, lines);
    }
    check_round_trip(job);
}

fn check_problem(problem: &Problem, lines: usize) {
    let Problem { line, text, first_line, last_line, excerpt, repeats, .. } = problem;
    assert_eq!(excerpt.len(), last_line - first_line + 1, "{problem:?}");
    assert!(excerpt.len() <= EXCERPT_LINES, "{problem:?}");
    let key = line.checked_sub(*first_line).and_then(|index| excerpt.get(index));
    // The excerpt keeps a wrapper's prefix, and so may be cut sooner.
    let holds_text = |key: &String| key.ends_with(text) || key.ends_with('…');
    assert!(key.is_some_and(holds_text), "{problem:?}");
    assert!(repeats.iter().all(|repeat| repeat > line && *repeat <= lines), "{problem:?}");
}

/// serde_json may read a float's last digit differently, so durations are left out.
fn check_round_trip(job: &Summary) {
    let without_durations = |mut job: Summary| {
        job.seconds = job.seconds.and(Some(0.0));
        if let Some(silence) = &mut job.longest_silence {
            silence.seconds = 0.0;
        }
        for step in &mut job.steps {
            step.seconds = step.seconds.and(Some(0.0));
        }
        job
    };
    let read = serde_json::from_str(&serde_json::to_string(job).unwrap()).unwrap();
    assert_eq!(without_durations(read), without_durations(job.clone()));
}

fn read(format: &AnyFormat, chunks: &[&[u8]], mut visit: impl FnMut(&AnyEntry<'_>)) {
    let mut reader = REGISTRY.reader_for(format);
    for chunk in chunks {
        reader.push(chunk).for_each(&mut visit);
    }
    reader.finish().for_each(visit);
}

fn line_count(log: &[u8]) -> usize {
    Plain::clean(log).split('\n').count()
}

/// The log's own format, and one by chance.
fn formats(log: &[u8]) -> [&'static AnyFormat; 2] {
    [REGISTRY.detect(log), any_format(log)]
}

fn any_format(log: &[u8]) -> &'static AnyFormat {
    rng(log).choice(REGISTRY.formats().collect::<Vec<_>>()).unwrap()
}

fn chunks(mut log: &[u8]) -> Vec<&[u8]> {
    let (mut rng, mut chunks) = (rng(log), Vec::new());
    let longest = [2, 7, 300, 300][rng.usize(..4)];
    while !log.is_empty() {
        chunks.extend(log.split_off(..rng.usize(..=longest).min(log.len())));
    }
    chunks
}

/// Seeded by the input, so that the input alone reproduces a failure.
fn rng(log: &[u8]) -> Rng {
    let mut hasher = DefaultHasher::new();
    log.hash(&mut hasher);
    Rng::with_seed(hasher.finish())
}
