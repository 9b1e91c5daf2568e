//! What a log gives while it is still coming.

use cilog_core::{Format, Job, OwnedEntry, PlainLine, Registry, Summarize};

use crate::support::example;

fn examples(registry: &Registry) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let names = registry.formats().map(|format| format.name()).filter(|name| *name != "plain");
    names.map(|name| (name, example(name)))
}

#[test]
fn a_snapshot_is_the_summary_of_the_log_so_far_and_changes_nothing() {
    let registry = cilog_formats::registry();
    for (name, log) in examples(&registry) {
        let (mut summarizer, mut read) = (registry.summarizer(), 0);
        for chunk in log.chunks(log.len() / 7) {
            summarizer.push(chunk);
            read += chunk.len();
            assert_eq!(summarizer.snapshot(), registry.summarize(&log[..read]), "{name}: {read}");
        }
        assert_eq!(summarizer.finish(), registry.summarize(&log), "{name}");
    }
}

#[test]
fn a_snapshot_of_a_long_log_has_its_early_errors_and_calls_no_callback() {
    let registry = cilog_formats::registry();
    let log = format!(
        "oven.c:1:1: error: no heat\n{}test bakes ... FAILED\n",
        "kneading the dough\n".repeat(20_000)
    );
    let (sender, results) = std::sync::mpsc::channel();
    let mut summarizer =
        registry.summarizer().on_test(move |_, test| sender.send(test.id).unwrap());
    summarizer.push(log.as_bytes());
    assert_eq!(summarizer.snapshot(), registry.summarize(log.as_bytes()));
    assert_eq!(results.try_iter().count(), 0);
    _ = summarizer.finish();
    assert_eq!(results.try_iter().collect::<Vec<_>>(), ["bakes"]);
}

#[derive(Format)]
#[cilog(name = "plain", grammar_inline = "plain_line = { ANY* }", record = PlainLine, summary = NotClone)]
struct Steps;

#[derive(Default)]
struct NotClone;

impl Summarize<PlainLine<'_>> for NotClone {
    fn record(&mut self, line: &PlainLine<'_>, job: &mut Job<'_>) {
        job.start_step(line.0);
    }
}

#[test]
fn a_summary_type_that_is_not_clone_gives_the_records_that_were_whole() {
    let registry = Registry::new().with::<Steps>();
    let mut summarizer = registry.summarizer_for(registry.format("plain").unwrap());
    summarizer.push(b"knead\nbake\nco");
    assert_eq!(summarizer.snapshot()[0].steps.len(), 2);
    assert_eq!(summarizer.finish()[0].steps.len(), 3);
}

#[test]
fn a_reader_that_detects_and_a_summarizer_give_the_records_of_the_known_format() {
    let registry = cilog_formats::registry();
    for (name, log) in examples(&registry) {
        let mut known = registry.reader_for(registry.format(name).unwrap());
        let mut expected: Vec<OwnedEntry> = known.push(&log).into_iter().collect();
        expected.extend(known.finish());

        let (mut reader, mut summarizer) = (registry.reader(), registry.summarizer());
        let (mut read, mut summarized) = (Vec::new(), Vec::new());
        for chunk in log.chunks(61) {
            read.extend(reader.push(chunk));
            summarized.extend(summarizer.push_records(chunk));
        }
        read.extend(reader.finish());
        let (last, jobs) = summarizer.finish_records();
        summarized.extend(last);

        assert_eq!(reader.format().map(|format| format.name()), Some(name));
        assert!(!expected.is_empty() && read == expected && summarized == expected, "{name}");
        assert_eq!(jobs, registry.summarize(&log), "{name}");
    }
}

#[test]
fn most_systems_are_known_from_their_first_line() {
    let registry = cilog_formats::registry();
    for name in ["gha", "gitlab", "jenkins"] {
        let mut reader = registry.reader();
        _ = reader.push(example(name).split_inclusive(|byte| *byte == b'\n').next().unwrap());
        assert_eq!(reader.format().map(|format| format.name()), Some(name));
    }
}
