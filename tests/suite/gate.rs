//! Nothing red reads as green: the exit status and JUnit XML.

use std::fs::{self, File};
use std::process::Stdio;

use crate::summary::gha;
use crate::support::{cilog, command, example, run};

fn passed_job() -> Vec<u8> {
    gha(&[
        "Current runner version: '2.1.0'",
        "Complete job name: bake",
        "Cleaning up orphan processes",
    ])
}

#[test]
fn the_exit_status_follows_the_worst_job() {
    let unknown = b"test bakes ... FAILED\n".to_vec();
    let cut_off = gha(&[
        "Current runner version: '2.1.0'",
        "Complete job name: bake",
        "test bakes ... FAILED",
    ]);
    for command in ["summary", "context", "tests", "report"] {
        let status = |more: &[&str], log: &[u8]| {
            cilog(&[&[command, "--exit-status"], more].concat(), log).status
        };
        assert_eq!(cilog(&[command], &example("gha")).status, Some(0));
        assert_eq!(status(&[], &passed_job()), Some(0));
        assert_eq!(status(&[], &[cut_off.clone(), example("gha")].concat()), Some(1));
        assert_eq!(status(&["-", "missing.log"], &example("gha")), Some(2));
        for log in [&unknown, &[passed_job(), cut_off.clone()].concat()] {
            assert_eq!(status(&[], log), Some(3));
        }
        assert_eq!(status(&[], b""), Some(if command == "report" { 2 } else { 3 }));
    }
    let empty = tempfile::tempdir().unwrap();
    assert_eq!(
        run(command().args(["summary", "--exit-status"]).arg(empty.path()), b"").status,
        Some(3)
    );
}

#[test]
fn a_late_failure_counts_after_a_thousand_jobs_and_after_the_reader_has_gone() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, [passed_job().repeat(1200), example("gha")].concat()).unwrap();
    for args in [["summary", "--json"], ["tests", "--junit"]] {
        let mut cilog = command();
        let mut child = cilog
            .args(args)
            .arg("--exit-status")
            .arg(log.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(1), "{args:?}");
    }
    assert_eq!(run(command().args(["summary", "--json"]).arg(log.path()), b"").json().len(), 1201);
}

/// The names of the elements inside the cases, and how many cases there are.
fn junit(flags: &[&str], log: &str) -> (Vec<String>, usize) {
    let xml = cilog(&[&["tests", "--junit"], flags].concat(), log.as_bytes()).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let inner = cases.iter().filter_map(|case| case.first_element_child());
    (inner.map(|node| node.tag_name().name().to_owned()).collect(), cases.len())
}

#[test]
fn a_job_that_fails_without_a_failed_test_is_red_in_junit() {
    for log in [
        "=== RUN   TestBake\npanic: test timed out after 1s\n\ngoroutine 7 [running]:\ntesting.(*M).startAlarm.func1()\n\
         \t/usr/lib/go/src/testing/testing.go:2036 +0x8e\nFAIL\texample.com/oven\t1.004s\nFAIL\n",
        "# example.com/oven\n./oven.go:3:9: undefined: heat\nFAIL\texample.com/oven [build failed]\nFAIL\n",
        "running 2 tests\ntest a ... ok\nerror: test failed, to rerun pass `--lib`\n\nCaused by:\n  \
         process didn't exit successfully: `oven-1` (signal: 11, SIGSEGV: invalid memory reference)\n",
        " ✓ oven.test.js (1 test) 2ms\n⎯⎯⎯⎯⎯⎯ Unhandled Errors ⎯⎯⎯⎯⎯⎯\n\nVitest caught 1 unhandled error during the test run.\n\n\
         ⎯⎯⎯⎯ Unhandled Rejection ⎯⎯⎯⎯⎯\nError: the door is open\n ❯ oven.test.js:4:18\n\n\
         ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯\n\n Test Files  1 passed (1)\n      Tests  1 passed (1)\n     Errors  1 error\n",
        "..F\n=== 1 failed, 2 passed in 0.1s ===\n",
    ] {
        for flags in [&[][..], &["--exit-code", "1"]] {
            let (inner, _) = junit(flags, log);
            assert!(
                inner == ["error"] || inner == ["failure"],
                "{flags:?} gives {inner:?} for\n{log}"
            );
        }
    }
}

#[test]
fn a_job_that_names_no_test_has_a_case_of_its_own() {
    assert_eq!(junit(&["--exit-code", "0"], "...\n=== 3 passed in 0.1s ===\n"), (vec![], 1));
    assert_eq!(junit(&[], "baked\n"), (vec!["skipped".to_owned()], 1));
    assert_eq!(junit(&["--exit-code", "0"], "ok 1 - bakes\nok 2 - cools\n"), (vec![], 2));
}

#[test]
fn an_exit_code_is_refused_for_more_than_one_log() {
    for paths in [&["examples/logs"][..], &["examples/logs/gha.log", "examples/logs/azure.log"]] {
        let run = cilog(&[&["summary", "--json", "--exit-code", "1"], paths].concat(), b"");
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert!(run.stderr.contains("name one log"), "{}", run.stderr);
    }
}

#[test]
fn the_file_that_is_standard_output_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.log"), "baked\n").unwrap();
    let records = folder.path().join("records.jsonl");
    let mut cilog = command();
    let ended = cilog
        .arg("parse")
        .arg(folder.path())
        .stdout(File::create(&records).unwrap())
        .output()
        .unwrap();
    assert!(
        ended.status.success()
            && String::from_utf8_lossy(&ended.stderr).contains("that the output goes to")
    );
    assert_eq!(fs::read_to_string(records).unwrap().lines().count(), 1);
}

#[test]
fn junit_xml_is_no_log() {
    let xml = cilog(&["tests", "--junit"], &example("gha")).stdout;
    let run = cilog(&["summary"], xml.as_bytes());
    assert!(
        run.status == Some(2)
            && run.stdout.is_empty()
            && run.stderr.contains("JUnit XML, and no log")
    );
}
