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

pub(crate) fn each(list: &Value, keys: &[&str]) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| keys.iter().map(|key| item[key].clone()).collect::<Value>())
        .collect()
}

pub(crate) fn report(logs: &[Vec<u8>]) -> Value {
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
    old["started"] = json!("2025-03-13T09:00:00Z");
    old["causes"][0]["test"] = json!("price::rounds_half_up");
    let found = report(&[old.to_string().into(), example("gha"), b"no dates\n".into()]);
    assert_eq!(each(&found["failures"], &["count", "category"]), json!([[2, "test"]]));
    assert!(
        ["older version", "no date"].iter().all(|it| found["notes"].to_string().contains(it)),
        "{found}"
    );
}

#[test]
fn each_form_for_people_has_the_findings() {
    let logs = history(&mut fastrand::Rng::with_seed(1));
    for args in [&["report"][..], &["report", "--markdown"], &["report", "--html"]] {
        let printed = output_for(&logs, args);
        for words in [
            "40 runs of 1 job: 9 failed",
            "9 (23%)",
            "2 of 9 failures (22%)",
            "flaky in 3 of 38 runs",
            "since 2025-02-03",
            "resolve host",
        ] {
            assert!(printed.contains(words), "{words}\n{printed}");
        }
    }
}

fn flaky(runs: &[(usize, String)]) -> Value {
    let logs: Vec<_> = runs
        .iter()
        .enumerate()
        .map(|(day, (commit, output))| run_log(day, *commit, &[("pytest", 1, output)]))
        .collect();
    report(&logs)["flaky_tests"].take()
}

#[test]
fn a_test_that_was_skipped_has_not_passed() {
    let skipped = (1, "=== 8 passed, 1 skipped in 1.00s ===".to_owned());
    assert_eq!(
        flaky(&[vec![(1, pytest(Some("test_rise")))], vec![skipped; 9]].concat()),
        json!([])
    );
}

#[test]
fn a_breakage_is_no_flake_and_each_failed_run_can_be_found() {
    let has_failed = |day: usize| day == 2 || day >= 20;
    let runs: Vec<_> =
        (0..40).map(|day| (day.max(3), pytest(has_failed(day).then_some("test_rise")))).collect();
    let found = flaky(&runs);
    assert_eq!(each(&found, &["failed", "broken", "passed"]), json!([[1, 20, 19]]));
    let runs =
        each(&found[0]["runs"], &["source", "started", "commit", "line", "status", "is_flake"]);
    assert_eq!(runs.as_array().unwrap().len(), 21);
    assert_eq!(
        runs[0].as_array().unwrap()[1..],
        [
            json!("2025-01-03T00:00:00.000000000Z"),
            json!(format!("{:040x}", 3)),
            json!(13),
            json!("failed"),
            json!(true)
        ]
    );
}

#[test]
fn a_test_that_fails_runs_ranks_above_one_that_passes_on_its_retries() {
    let retried = "test_oven.py::test_knead RERUN\ntest_oven.py::test_knead PASSED\n=== 9 passed, 1 rerun in 1.00s ===".to_owned();
    let found = flaky(&[
        (1, retried.clone()),
        (2, retried),
        (3, pytest(Some("test_rise"))),
        (3, pytest(None)),
    ]);
    assert_eq!(
        each(&found, &["id", "failed", "retried"]),
        json!([["test_oven.py::test_rise", 1, 0], ["test_oven.py::test_knead", 2, 2]])
    );
}

#[test]
fn the_strip_has_all_runs_and_not_only_the_last() {
    let logs: Vec<_> = (0..150)
        .map(|day| {
            run_log(
                day % 56,
                day / 2,
                &[("pytest", day, &pytest((day == 0).then_some("test_rise")))],
            )
        })
        .collect();
    let page = output_for(&logs, &["report", "--html"]);
    let strip = page.split_once("class=\"cells\"").unwrap().1;
    assert!(
        strip.split_once("</div>").unwrap().0.contains("class=\"failed\"")
            && strip.contains("the worst of 3 runs")
    );
}

/// Stored summaries of a job with one step, which takes these seconds in runs that begin at these hours.
fn timed(times: impl Iterator<Item = (i128, &'static str, f64)>) -> Vec<u8> {
    let model = cilog(&["summary", "--json"], &run_log(0, 1, &[("make", 1, "")])).json().remove(0);
    let run = |(hour, name, seconds): (i128, &str, f64)| {
        let mut run = model.clone();
        run["started"] =
            json!(cilog_core::Timestamp::from_unix_nanos((480_000 + hour) * 3_600_000_000_000));
        (run["steps"][2]["name"], run["steps"][2]["seconds"]) = (json!(name), json!(seconds));
        format!("{run}\n")
    };
    times.map(run).collect::<String>().into()
}

#[test]
fn a_step_that_grows_a_little_each_day_is_found_and_steps_that_differ_in_digits_are_two() {
    let mut rng = fastrand::Rng::with_seed(1);
    let growing =
        timed((0..90).map(|day| (day * 24, "make", 100.0 + day as f64 * 0.6 + rng.f64() * 8.0)));
    assert_eq!(
        each(&report(&[growing])["slower_steps"], &["step", "is_gradual"]),
        json!([["make", true]])
    );

    let changing = |before, after| {
        timed(
            (0..40).map(move |day| if day < 20 { (day, before, 20.0) } else { (day, after, 90.0) }),
        )
    };
    assert_eq!(
        report(&[changing("Run tox -e py38", "Run tox -e py312")])["slower_steps"],
        json!([])
    );
    let upgraded = report(&[changing("Run acme/heat@v1", "Run acme/heat@v2")]);
    assert_eq!(each(&upgraded["slower_steps"], &["is_gradual"]), json!([[false]]));
}

#[test]
fn a_plot_is_spaced_by_time_keeps_every_spike_and_marks_those_past_its_axis() {
    let seconds = |run: i128| match run {
        101 | 203 | 305 | 407 => 150.0,
        777 => 1800.0,
        ..500 => 20.0,
        _ => 60.0,
    };
    // The last run comes long after the others.
    let runs =
        timed((0..1000).map(|run| (if run == 999 { 2000 } else { run }, "make", seconds(run))));
    let page = output_for(&[runs], &["report", "--html"]);
    assert_eq!(page.matches("cy=\"16.0%\"").count(), 4);
    assert!(
        page.contains("1 run took longer, up to 30m00s") && page.contains("<text x=\"39.3%\""),
        "{page}"
    );
}

#[test]
fn the_page_of_one_run_names_its_log_its_date_and_all_its_failed_tests() {
    let failures: String = (0..45)
        .map(|number| format!("FAILED test_oven.py::test_{number} - KeyError: 'loaf{number}'\n"))
        .collect();
    let output =
        format!("=== short test summary info ===\n{failures}=== 45 failed in 1.00s ===\n{EXIT}");
    let page = cilog(&["report", "--html"], &run_log(4, 1, &[("pytest", 1, &output)])).stdout;
    assert!(
        page.contains("<dt>Log</dt>")
            && page.contains("2025-01-05 00:00")
            && !page.contains("--json")
    );
    assert_eq!(page.matches("<li><b>failed</b>").count(), 45);
}

#[test]
fn no_run_is_an_error_and_since_leaves_out_the_earlier_ones() {
    let nothing = cilog(&["report", "--html"], b"");
    assert!(
        nothing.status == Some(2) && nothing.stdout.is_empty() && nothing.stderr.contains("no run")
    );
    let logs = history(&mut fastrand::Rng::with_seed(1));
    assert!(
        output_for(&logs, &["report", "--since", "2025-02-03"]).starts_with("10 runs of 1 job")
    );
    assert_eq!(cilog(&["report", "--since", "30d"], &example("gha")).status, Some(2));
}

#[test]
fn notes_on_single_logs_are_one_line() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..5 {
        std::fs::write(folder.path().join(format!("{number}.log")), b"cr\xe8me\n").unwrap();
    }
    let notes = cilog(&["report", folder.path().to_str().unwrap()], b"").stderr;
    assert!(notes.lines().count() == 1 && notes.contains("5 notes"), "{notes}");
}
