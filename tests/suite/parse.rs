//! `cilog parse`, `formats` and `detect`, as a user runs them.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::{cilog, command, example, gzip, shared};

#[test]
fn a_record_has_every_key_in_order() {
    let run = cilog(
        &["parse"],
        b"2025-01-02T03:04:05.6000000Z ##[error]Process completed with exit code 2.",
    );
    let wanted = concat!(
        r#"{"source":"-","part":0,"format":"gha","line":1,"time":"2025-01-02T03:04:05.600000000Z","#,
        r###""kind":"process_exited","text":"##[error]Process completed with exit code 2.","fields":{"exit_code":2}}"###,
        "\n"
    );
    assert_eq!(run.stdout, wanted);
}

#[test]
fn the_command_prints_what_the_library_serializes() {
    for format in cilog_formats::registry().formats().filter(|it| it.name() != "plain") {
        let log = example(format.name());
        let mut wanted = Vec::new();
        let mut reader = format.reader();
        reader.push(&log).for_each(|entry| wanted.push(json!(entry)));
        reader.finish().for_each(|entry| wanted.push(json!(entry)));

        let mut printed = cilog(&["parse"], &log).json();
        for record in &mut printed {
            assert_eq!(record["format"], format.name());
            assert_ne!(record["kind"], "unparsed", "{record}");
            record
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !["source", "part", "format"].contains(&key.as_str()));
        }
        assert_eq!(printed, wanted);
    }
}

#[test]
fn gzip_is_told_by_its_bytes() {
    let log = example("copr");
    assert_eq!(cilog(&["parse"], &gzip(&log)).stdout, cilog(&["parse"], &log).stdout);
}

#[test]
fn a_missing_file_is_named_and_the_rest_is_read() {
    let run = cilog(&["parse", "no-such.log", "examples/logs/luci.log"], b"");
    assert!(run.stderr.starts_with("cilog: no-such.log: "), "{}", run.stderr);
    assert_eq!((run.status, &run.json()[0]["source"]), (Some(2), &json!("examples/logs/luci.log")));
}

#[test]
fn an_empty_input_has_no_records() {
    let run = cilog(&["parse"], b"");
    assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (Some(0), "", ""));
}

#[test]
fn text_that_fits_no_record_is_unparsed() {
    let log = b"2025-13-02T03:04:05.0000000Z month 13\n2025-01-02T03:04:05.0000000Z caf\xe9\n";
    let records = cilog(&["parse", "--format", "gha"], log).json();
    let seen: Vec<_> =
        records.iter().map(|it| json!([it["line"], it["kind"], it["text"]])).collect();
    assert_eq!(
        seen,
        [
            json!([1, "unparsed", "2025-13-02T03:04:05.0000000Z month 13"]),
            json!([2, "text", "caf\u{fffd}"])
        ]
    );
}

#[test]
fn unclaimed_text_is_plain_with_a_note() {
    let run = cilog(&["parse"], b"hello\n");
    assert_eq!((run.status, &run.json()[0]["format"]), (Some(0), &json!("plain")));
    assert!(run.stderr.contains("no format claims"));
}

#[test]
fn an_unknown_format_is_refused() {
    let run = cilog(&["parse", "--format", "github"], b"x");
    assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
    assert!(run.stderr.contains("no format is named `github`"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let log = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&log, example("gha").repeat(500)).unwrap();
    let mut child = command()
        .arg("parse")
        .arg(log.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn detect_gives_its_evidence() {
    let run = cilog(&["detect"], b"title\n[taskcluster:error] exit status 1\n");
    assert!(
        run.stdout.starts_with("-: taskcluster\n  taskcluster: 1 marker, on line 2;"),
        "{}",
        run.stdout
    );
}

#[test]
fn formats_lists_the_registry() {
    let listed = cilog(&["formats"], b"").stdout;
    let names: Vec<_> = listed.lines().skip(1).filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(names, cilog_formats::registry().formats().map(|it| it.name()).collect::<Vec<_>>());
}

#[test]
#[ignore = "reads ../shared"]
fn the_samples_are_detected_and_parse_whole() {
    let samples = [
        ("copr-backend", "copr", 76),
        ("gha", "gha", 292),
        ("luci-scheduler", "luci", 20),
        ("taskcluster", "taskcluster", 249),
    ];
    for (file, format, count) in samples {
        let records =
            cilog(&["parse", shared(&format!("samples/{file}.log")).to_str().unwrap()], b"").json();
        assert_eq!(records.len(), count, "{file}");
        assert!(
            records.iter().all(|it| it["format"] == format && it["kind"] != "unparsed"),
            "{file}"
        );
    }
}

#[test]
fn every_format_s_entries_can_be_owned_stored_and_read_back() {
    let registry = cilog_formats::registry();
    for format in registry.formats().filter(|it| it.name() != "plain") {
        let (log, mut owned) = (example(format.name()), Vec::new());
        let mut keep = |entry: &cilog_core::AnyEntry<'_>| {
            owned.push((entry.to_owned_entry(), serde_json::to_string(entry).unwrap()));
        };
        let mut reader = registry.reader_for(format);
        reader.push(&log).for_each(&mut keep);
        reader.finish().for_each(&mut keep);
        let printed = cilog(&["parse", "--format", format.name()], &log).stdout;
        assert_eq!(owned.len(), printed.lines().count());
        for ((entry, json), line) in owned.into_iter().zip(printed.lines()) {
            assert_eq!(serde_json::from_str::<cilog_core::OwnedEntry>(line).unwrap(), entry);
            assert!(entry.part > 0 || serde_json::to_string(&entry).unwrap() == json, "{json}");
        }
    }
}
