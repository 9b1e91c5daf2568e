//! Past a limit, one message names the file, the line and the limit. `bench/extremes.py` has the large inputs.

use cilog_core::limits::{LINE_BYTES, OPEN_TESTS, TEST_STREAMS};

use crate::support::{cilog, example};

#[test]
fn json_that_nests_too_deep_is_named_once() {
    let record = format!("[09:14:03.915] Scheduled build:\n{}\n", "[".repeat(200));
    let log = format!("[09:14:03.915] Build status: STARTED\n{record}{record}");
    for command in ["parse", "summary"] {
        let run = cilog(&[command, "--format", "luci"], log.as_bytes());
        let message = "cilog: -: line 2: a record nests deeper than the limit of 128 levels; such records (2) are left unparsed\n";
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), message), "{command}");
    }
}

#[test]
fn causes_past_the_limit_are_counted() {
    let log: String = (1..=53).map(|it| format!("a.c:{it}:1: error: no type\n")).collect();
    let run = cilog(&["summary", "--json", "--format", "plain"], log.as_bytes());
    assert_eq!(run.stderr, "cilog: -: line 51: the job has 3 more causes than the limit of 50\n");
    assert_eq!(run.json()[0]["overflows"][0]["limit"], "causes");
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn many_interleaved_runs_count_each_test_once() {
    let lines = [
        "running 2 tests",
        "test heats ... ok",
        "test bakes ... ok",
        "test result: ok. 2 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s",
    ];
    let log =
        lines.map(|line| repeated(500, |package| format!("pkg{package}:test: {line}\n"))).concat();
    let run = cilog(&["summary", "--json", "--format", "plain"], log.as_bytes());
    assert_eq!((&run.json()[0]["tests"]["passed"], &*run.stderr), (&1000.into(), ""));
}

#[test]
fn each_of_20_000_pytest_failures_is_one_result() {
    let details = |test| {
        format!(
            "____ test_{test} ____\n\n>   assert bake()\nE   assert False\n\ntest_oven.py:3: AssertionError\n"
        )
    };
    let log = [
        "==== test session starts ====\n".to_owned(),
        repeated(20_000, |test| format!("test_oven.py::test_{test} FAILED [ 50%]\n")),
        "==== FAILURES ====\n".to_owned(),
        repeated(20_000, details),
        "==== short test summary info ====\n".to_owned(),
        repeated(20_000, |test| format!("FAILED test_oven.py::test_{test} - assert False\n")),
        "==== 20000 failed in 9.00s ====\n".to_owned(),
    ];
    let results = cilog(&["tests"], log.concat().as_bytes()).json();
    assert_eq!(results.len(), 20_000);
    assert!(results.iter().all(|result| result["file_line"] == 3));
}

fn go_package(tests: usize) -> String {
    repeated(tests, |test| format!("--- PASS: TestOven{test} (0.00s)\n"))
        + "PASS\nok  \texample.com/oven\t9.000s\n"
}

#[test]
fn each_of_100_000_go_tests_has_its_package() {
    let run = cilog(&["tests", "--format", "plain"], go_package(100_000).as_bytes());
    assert_eq!((run.stdout.matches("example.com/oven").count(), &*run.stderr), (100_000, ""));
}

#[test]
fn a_run_past_the_limit_of_open_tests_says_so() {
    let run = cilog(&["summary", "--json"], go_package(OPEN_TESTS + 10).as_bytes());
    assert!(
        run.stderr.contains("a test run is longer than the limit of 120000 tests"),
        "{}",
        run.stderr
    );
    assert_eq!(run.json()[0]["tests"]["passed"], OPEN_TESTS + 10);
}

#[test]
fn tests_in_too_many_streams_say_so() {
    let package =
        |package| repeated(3, |test| format!("pkg{package}:test: test bakes_{test} ... ok\n"));
    let run = cilog(&["summary", "--json"], repeated(TEST_STREAMS + 1, package).as_bytes());
    assert!(run.stderr.contains("more streams than the limit of 10000"), "{}", run.stderr);
}

#[test]
fn an_error_far_into_a_line_is_found_and_shown() {
    let dots = ".".repeat(50_000);
    for error in ["error: the oven is cold", "write /tmp/layer: no space left on device"] {
        let log = format!("baking {dots} {error} password=rye {dots}\nleaving\n");
        let run = cilog(&["summary", "--json", "--exit-code", "1"], log.as_bytes());
        let cause = &run.json()[0]["causes"][0];
        let text = cause["text"].as_str().unwrap();
        assert!(
            text.starts_with('…') && text.contains(&format!("{error} password=*** ")),
            "{text}"
        );
        assert!(text.len() < 2_010 && cause["excerpt"][0] == text);
    }
}

#[test]
fn a_line_past_the_limit_counts_for_its_own_job() {
    let job = String::from_utf8(example("gha")).unwrap();
    let log = job.replacen('\n', &format!("\n{}\n", "x".repeat(LINE_BYTES + 5)), 1) + &job;
    let jobs = cilog(&["summary", "--json", "--format", "gha"], log.as_bytes()).json();
    assert!(jobs[0]["overflows"].to_string().contains("line_bytes"));
    assert_eq!(jobs[1]["overflows"], serde_json::json!([]));
}

#[test]
fn many_later_successes_do_not_change_a_cause() {
    let probe = "probe.c:1:10: fatal error: zstd.h: No such file or directory\nSuccessfully installed oven-1.0\n";
    let failed_step = format!(
        "##[group]Run bake\nbake\nshell: /bin/sh -e {{0}}\n##[endgroup]\n{probe}oven.c:3:5: error: no heat\n##[error]Process completed with exit code 1.\n"
    );
    let later_step = format!(
        "##[group]Run tidy\ntidy\nshell: /bin/sh -e {{0}}\n##[endgroup]\n{}",
        "Successfully installed flour-1.0\n".repeat(600)
    );
    let log: String = (failed_step + &later_step)
        .lines()
        .map(|line| format!("2025-01-02T03:04:05.0000000Z {line}\n"))
        .collect();
    assert_eq!(
        cilog(&["summary", "--json"], log.as_bytes()).json()[0]["causes"][0]["file"],
        "oven.c"
    );
}
