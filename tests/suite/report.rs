//! `cilog report`, on histories in which each finding is planted.

use serde_json::{Value, json};

use crate::summary::output_for;
use crate::support::{cilog, example};

/// A run of the job `test` on a day of 2025's first weeks.
pub(crate) fn run_log(day: usize, commit: usize, steps: &[(&str, usize, &str)]) -> Vec<u8> {
    let head = "Current runner version: '2'\nComplete job name: test\n##[group]Run actions/checkout@v4\n##[endgroup]";
    let mut parts = vec![(
        0,
        format!(
            "{head}\nSyncing repository: a/b\n[command]/usr/bin/git log -1 --format=%H\n{commit:040x}"
        ),
    )];
    let mut now = 0;
    for (command, seconds, output) in steps {
        parts.push((
            now,
            format!("##[group]Run {command}\n{command}\nshell: /bin/sh -e {{0}}\n##[endgroup]"),
        ));
        now += seconds;
        parts.push((now, (*output).to_owned()));
        if output.contains("##[error]") {
            break;
        }
    }
    parts.push((now, "Cleaning up orphan processes".to_owned()));
    let stamp = |at: usize| {
        format!(
            "2025-{:02}-{:02}T00:{:02}:{:02}.0000000Z",
            1 + day / 28,
            1 + day % 28,
            at / 60,
            at % 60
        )
    };
    parts
        .iter()
        .flat_map(|(at, text)| text.lines().map(move |line| format!("{} {line}\n", stamp(*at))))
        .collect::<String>()
        .into()
}

pub(crate) const EXIT: &str = "##[error]Process completed with exit code 1.";

pub(crate) fn pytest(failing: Option<&str>) -> String {
    match failing {
        Some(test) => format!(
            "=== short test summary info ===\nFAILED test_oven.py::{test} - KeyError: '{test}'\n=== 1 failed, 8 passed in 1.00s ===\n{EXIT}"
        ),
        None => "=== 9 passed in 1.00s ===".to_owned(),
    }
}

fn history(rng: &mut fastrand::Rng) -> Vec<Vec<u8>> {
    let log = |day: usize| {
        let mut noisy = |seconds: usize| seconds * rng.usize(80..=120) / 100;
        let failing = match day {
            10..14 => Some("test_broken"),
            3 | 21 | 35 => Some("test_flaky"),
            _ => None,
        };
        let outage = format!("curl: (6) Could not resolve host: example.com\n{EXIT}");
        let steps = [
            (
                "./fetch",
                noisy(if day.is_multiple_of(3) { 90 } else { 10 }),
                if (16..18).contains(&day) { &*outage } else { "" },
            ),
            ("./lint", noisy(if day == 39 || day == 8 { 400 } else { 40 }), ""),
            ("./pack", noisy(if (20..26).contains(&day) { 99 } else { 30 }), ""),
            ("make", noisy(if day >= 30 { 60 } else { 20 }), ""),
            ("pytest", noisy(50), &pytest(failing)),
        ];
        run_log(day, day / 2, &steps)
    };
    let mut logs: Vec<_> = (0..40).map(log).collect();
    rng.shuffle(&mut logs);
    logs
}

fn each(list: &Value, keys: &[&str]) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| keys.iter().map(|key| it[key].clone()).collect::<Value>())
        .collect()
}

fn report(logs: &[Vec<u8>]) -> Value {
    serde_json::from_str(&output_for(logs, &["report", "--json"])).unwrap()
}

#[test]
fn what_is_planted_is_found_and_nothing_else() {
    for seed in 0..8 {
        let found = report(&history(&mut fastrand::Rng::with_seed(seed)));
        assert_eq!(
            each(&json!([found]), &["jobs", "failed_jobs", "machine_failures", "notes"]),
            json!([[40, 9, 2, []]])
        );
        assert_eq!(
            each(&found["failures"], &["count", "category", "test"]),
            json!([
                [4, "test", "test_oven.py::test_broken"],
                [3, "test", "test_oven.py::test_flaky"],
                [2, "network", null]
            ])
        );
        assert!(found["failures"][2]["first_seen"].as_str().unwrap().starts_with("2025-01-17"));
        assert_eq!(
            each(&found["flaky_tests"], &["id", "job", "failed", "passed"]),
            json!([["test_oven.py::test_flaky", "test", 3, 35]])
        );
        assert_eq!(
            each(&found["slower_steps"], &["step", "since"]),
            json!([["Run make", "2025-02-03T00:00:00.000000000Z"]]),
            "{seed}"
        );
    }
}

#[test]
fn a_run_that_stopped_sooner_does_not_show_that_a_test_passed() {
    let stopped = pytest(Some("test_first")).replace("8 passed", "2 passed");
    let logs =
        [pytest(Some("test_last")), stopped].map(|output| run_log(0, 1, &[("pytest", 1, &output)]));
    assert_eq!(each(&report(&logs)["flaky_tests"], &["id"]), json!([["test_oven.py::test_first"]]));
}

#[test]
fn stored_summaries_give_the_same_whatever_their_signatures() {
    let logs = history(&mut fastrand::Rng::with_seed(1));
    let stored = output_for(&logs, &["summary", "--json"])
        .replace("\"signature\":\"", "\"signature\":\"stale");
    let indented: String =
        stored.lines().map(|it| format!("{:#}\r\n", it.parse::<Value>().unwrap())).collect();
    for stored in [&stored, &indented] {
        assert_eq!(cilog(&["report", "--json"], stored.as_bytes()).json()[0], report(&logs));
    }
    let damaged =
        cilog(&["report", "--json"], stored.replacen("\n", "\n{\"schema\":1}\n", 1).as_bytes());
    assert!(
        damaged.status == Some(2)
            && damaged.stderr.contains("line 2 is no summary")
            && damaged.json()[0]["jobs"] == 40
    );
}

#[test]
fn what_an_older_version_stored_joins_its_failure_and_the_report_says_what_it_lacks() {
    let mut old = cilog(&["summary", "--json"], &example("gha")).json().remove(0);
    old.as_object_mut().unwrap().retain(|key, _| !["tests", "error_mark"].contains(&&**key));
    old["causes"][0]
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["weight", "category", "path"].contains(&&**key));
    old["causes"][0]["test"] = json!("price::rounds_half_up");
    let found = report(&[old.to_string().into(), example("gha"), b"no dates\n".into()]);
    assert_eq!(each(&found["failures"], &["count", "category"]), json!([[2, "test"]]));
    assert!(
        ["older version", "without dates"].iter().all(|it| found["notes"].to_string().contains(it)),
        "{found}"
    );
}

#[test]
fn each_form_for_people_has_the_findings() {
    let logs = history(&mut fastrand::Rng::with_seed(1));
    for args in [&["report"][..], &["report", "--markdown"], &["report", "--html"]] {
        let printed = output_for(&logs, args);
        for words in [
            "40 jobs: 9 failed",
            "2 of 9 failures (22%)",
            "failed in 3 of 38 runs",
            "since 2025-02-03",
            "resolve host",
        ] {
            assert!(printed.contains(words), "{words}\n{printed}");
        }
    }
}
