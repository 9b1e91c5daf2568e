//! Logs that are joined, or printed one inside another.

use std::sync::LazyLock;

use cilog_core::{Registry, Summary};
use serde_json::{Value, json};

use crate::support::{cilog, example};

fn formats() -> Vec<&'static str> {
    cilog_formats::registry()
        .formats()
        .map(|format| format.name())
        .filter(|name| *name != "plain")
        .collect()
}

fn summarize(log: &[u8]) -> Vec<Summary> {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(cilog_formats::registry);
    REGISTRY.summarize(log)
}

fn verdicts(log: &[u8]) -> Vec<Value> {
    let verdict = |job: &Summary| {
        let cause = job.causes.first().map(|it| &it.text);
        json!([
            job.format,
            job.outcome,
            job.exit_code,
            job.failed_step,
            job.seconds,
            job.complete,
            cause
        ])
    };
    summarize(log).iter().map(verdict).collect()
}

/// No line tells where one of these ends and the next of its format begins.
const REPEAT_THEIR_OPENING: [&str; 3] = ["mock-root", "mock-state", "luci-bb"];

#[test]
fn logs_joined_by_cat_are_one_job_each() {
    let mut wrong = Vec::new();
    for first in formats() {
        for second in formats() {
            let (a, b) = (example(first), example(second));
            let seen = verdicts(&[&a[..], &b].concat());
            let is_one_log = first == second && REPEAT_THEIR_OPENING.contains(&first);
            if !is_one_log && seen != [verdicts(&a), verdicts(&b)].concat() {
                wrong.push(format!("{first}, {second}: {}", json!(seen)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_log_that_lacks_its_last_line_end_keeps_its_verdict() {
    let outcomes =
        |log: &[u8]| -> Vec<_> { summarize(log).iter().map(|job| job.outcome).collect() };
    let mut wrong = Vec::new();
    for first in formats() {
        for second in ["jenkins", "gha", "gitlab"] {
            let (a, b) = (example(first), example(second));
            let seen = outcomes(&[a.trim_ascii_end(), &b].concat());
            if seen != [outcomes(&a), outcomes(&b)].concat() {
                wrong.push(format!("{first}, {second}: {seen:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn records_have_the_part_and_format_of_their_job() {
    let log = ["gha", "gha", "travis"].map(example).concat();
    let records = cilog(&["parse"], &log).json();
    let mut jobs: Vec<_> = records.iter().map(|it| json!([it["part"], it["format"]])).collect();
    jobs.dedup();
    assert_eq!(json!(jobs), json!([[0, "gha"], [1, "gha"], [2, "travis"]]));
}

#[test]
fn a_log_that_is_cut_off_is_still_a_job_of_its_own() {
    let formats = ["gha", "jenkins", "gitlab", "travis", "taskcluster"];
    for format in [formats, ["cloudbuild", "codebuild", "netlify", "obs", "sbuild"]].concat() {
        let whole = String::from_utf8(example(format)).unwrap();
        let failure = summarize(whole.as_bytes())[0].causes[0].line;
        let head: String = whole.split_inclusive('\n').take(failure).collect();
        let jobs = summarize((head + &whole).as_bytes());
        assert_eq!(
            jobs.iter().map(|job| job.complete).collect::<Vec<_>>(),
            [false, true],
            "{format}"
        );
    }
}

#[test]
fn junk_before_the_first_line_invents_no_job() {
    let log = example("gha-cli");
    for junk in ["\r", "$ gh run view --log\r", "dev@box:~$ ", "ï»¿"] {
        let jobs = summarize(&[junk.as_bytes(), &log].concat());
        let names: Vec<_> = jobs.iter().map(|job| job.job.as_deref()).collect();
        assert_eq!(names, [Some("test (stable)")], "{junk}");
    }
}

#[test]
fn a_job_that_prints_another_log_keeps_its_format_and_verdict() {
    const GITHUB: &str = "2025-01-02T03:04:05.0000000Z ";
    // A job that passes: its head, the prefix of its output, and its end.
    let outers = [
        (
            "gha",
            format!("{GITHUB}Current runner version: '2.320.0'\n{GITHUB}Complete job name: a\n{GITHUB}##[group]Run cat\n{GITHUB}cat\n{GITHUB}shell: /bin/sh -e {{0}}\n{GITHUB}##[endgroup]\n"),
            GITHUB,
            format!("{GITHUB}Cleaning up orphan processes\n"),
        ),
        (
            "gitlab",
            "Running with gitlab-runner 17.9.0 (0a1b2c3d)\nsection_start:10:step_script\r$ cat old.log\n".into(),
            "",
            "section_end:11:step_script\rJob succeeded\n".into(),
        ),
        (
            "travis",
            "Worker information\ntravis_time:start:0a\r$ cat old.log\n".into(),
            "",
            "travis_time:end:0a:start=1,finish=2,duration=1\rThe command \"cat old.log\" exited with 0.\nDone. Your build exited with 0.\n".into(),
        ),
        (
            "jenkins",
            "Started by timer\n[Pipeline] Start of Pipeline\n[Pipeline] sh\n+ cat old.log\n".into(),
            "[2025-01-02T03:04:05.000Z] ",
            "[Pipeline] }\n[Pipeline] End of Pipeline\nFinished: SUCCESS\n".into(),
        ),
        (
            "taskcluster",
            "[taskcluster 2025-01-02T03:04:05.000Z] Task ID: Ab3dEf6hQi9kLm2oPq5sTw\n[taskcluster 2025-01-02T03:04:05.000Z] === Task Starting ===\n".into(),
            "[task 2025-01-02T03:04:05.000Z] ",
            "[taskcluster 2025-01-02T03:04:06.000Z] === Task Finished ===\n[taskcluster 2025-01-02T03:04:06.000Z] Successful task run with exit code: 0 completed in 1.0 seconds\n".into(),
        ),
    ];
    let (registry, mut wrong) = (cilog_formats::registry(), Vec::new());
    for (outer, head, prefix, end) in outers {
        for inner in registry.formats().map(|it| it.name()).filter(|name| *name != "plain") {
            let printed = String::from_utf8(example(inner)).unwrap();
            let printed: String = printed.lines().map(|line| format!("{prefix}{line}\n")).collect();
            let jobs = summarize(format!("{head}{printed}{end}").as_bytes());
            let seen =
                json!(jobs.iter().map(|job| json!([job.format, job.outcome])).collect::<Vec<_>>());
            // Stamped, a copy of the web page is the very text of a second log.
            if seen != json!([[outer, "success"]]) && (outer, inner) != ("gha", "gha-web") {
                wrong.push(format!("{inner} in {outer}: {seen}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
