//! Each `runs/RUNNER/FORM.log` is the console of a real run, beside that run's own report. `commands.txt` says how it was made.

use std::sync::mpsc;

use cilog_core::TestStatus::{self, Failed, Flaky, Passed, Skipped};
use cilog_core::{TestResult, Tests};

use crate::reports::{self, Case};
use crate::{logs_in, name_of, registry};

/// Where the right status is not the report's: the start of a run's name, a part of a test's name, and that status.
const CORRECTED: &[(&str, &str, TestStatus)] = &[
    // A todo is skipped, and so is an expected failure where the console shows it.
    ("jest", "glazes", Skipped),
    ("node-test", "soufflé", Skipped),
    ("playwright/list", "soufflé", Skipped),
    // The runner's own tally disagrees with its report.
    ("ctest", "missing", Failed),
    ("phpunit", "ChecksNothing", Passed),
    // These reports have no word for a flaky test, or keep its first try.
    ("ctest/repeat", "flaky", Flaky),
    ("ginkgo/flake", "flaky", Flaky),
    ("jest/retry-verbose", "flaky", Flaky),
    ("nextest/retries", "flaky", Flaky),
    ("playwright/dot-retries", "flaky", Flaky),
    ("playwright/line-retries", "flaky", Flaky),
    ("playwright/list-retries", "flaky", Flaky),
    ("pytest/rerun-verbose", "flaky", Flaky),
    ("rspec", "proofs the dough", Flaky),
    ("surefire/rerun", "flaky", Flaky),
    ("vitest/retry", "flaky", Flaky),
    // The console shows an expected failure's tries as it does a flaky test's.
    ("vitest/retry", "soufflé", Flaky),
    // A script that dies early is no test.
    ("prove", "does not match plan", Passed),
];

/// The runs whose consoles do not show the report's totals, with the totals that they do show.
const OTHER_TOTALS: &[(&str, [u64; 4])] = &[
    // Without -v only failures are printed.
    ("go-test/default", [0, 9, 0, 0]),
    ("go-test/go119-default", [0, 9, 0, 0]),
    // The report leaves out an ignored test.
    ("nextest/default", [4, 6, 1, 0]),
    ("nextest/retries", [4, 5, 1, 1]),
    // A test whose teardown fails twice is counted as two more passes, and the console names only one.
    ("pytest/rerun", [8, 5, 2, 0]),
    // prove's tally has skipped tests among the passed.
    ("prove/default", [9, 5, 0, 0]),
    // Only the tally tells an expected failure from a pass.
    ("vitest/default", [6, 5, 3, 0]),
    ("vitest/verbose", [6, 5, 3, 0]),
    ("vitest/retry", [5, 4, 3, 2]),
    ("vitest/retry-verbose", [5, 4, 3, 2]),
];

/// The forms that name every test.
const VERBOSE: &[&str] = &[
    "ant/plain",
    "bats/",
    "cargo-test/default",
    "ctest/",
    "exunit/trace",
    "ginkgo/verbose",
    "go-test/json",
    "go-test/verbose",
    "googletest/default",
    "gradle/verbose",
    "jest/verbose",
    "junit-console/",
    "mocha/spec",
    "node-test/",
    "phpunit/testdox",
    "pytest/verbose",
    "pytest/xdist-verbose",
    "unittest/verbose",
];

/// Runners space, quote and capitalise a name differently on the console and in a report.
fn letters(name: &str) -> String {
    let name = name.strip_prefix("[It] ").unwrap_or(name);
    let letters: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    letters.strip_prefix("test").unwrap_or(&letters).to_owned()
}

fn reported(name: &str, mut cases: Vec<Case>) -> Vec<Case> {
    // This report has a case for each try.
    if name.starts_with("pytest/rerun") {
        cases.reverse();
        let mut seen = std::collections::BTreeSet::new();
        cases.retain(|case| seen.insert((case.class.clone(), case.name.clone())));
    }
    for case in &mut cases {
        // The console leaves out Vitest's suites by default, and prove's report numbers names that it has had before.
        let has_no_suites = ["vitest/default", "vitest/retry"].contains(&name);
        let own_name =
            case.name.rsplit(" > ").next().filter(|_| has_no_suites).unwrap_or(&case.name);
        case.name = own_name.trim_end_matches(" (2)").to_owned();
        let correction = CORRECTED
            .iter()
            .find(|(run, test, _)| name.starts_with(run) && case.name.contains(test));
        case.status = correction.map_or(case.status, |(.., status)| *status);
        // rspec-retry names a test only by its place.
        if name.starts_with("rspec") && case.status == Flaky {
            case.name = "oven_spec.rb:18".to_owned();
        }
    }
    cases
}

fn differences(
    name: &str,
    mut cases: Vec<Case>,
    totals: &Tests,
    results: &[TestResult],
) -> Vec<String> {
    let counts = [Passed, Failed, Skipped, Flaky]
        .map(|status| cases.iter().filter(|it| it.status == status).count() as u64);
    let wanted =
        OTHER_TOTALS.iter().find(|(run, _)| *run == name).map_or(counts, |(_, totals)| *totals);
    let found = [totals.passed, totals.failed, totals.skipped, totals.flaky];
    let mut wrong = Vec::from_iter(
        (found != wanted).then(|| format!("the totals are {found:?}, not {wanted:?}")),
    );
    cases.sort_by_key(|case| std::cmp::Reverse(case.name.len()));
    for result in results {
        match cases.iter().position(|case| {
            case.status == result.status && letters(&result.id).contains(&letters(&case.name))
        }) {
            Some(index) => _ = cases.remove(index),
            None => wrong.push(format!("the report has no {} test `{}`", result.status, result.id)),
        }
    }
    let is_verbose = VERBOSE.iter().any(|run| name.starts_with(run));
    let missed = cases.iter().filter(|case| is_verbose || matches!(case.status, Failed | Flaky));
    wrong.extend(
        missed.map(|case| format!("the {} test `{}` is not found", case.status, case.name)),
    );
    wrong
}

#[test]
fn each_run_equals_its_report_as_far_as_its_console_shows() {
    let (registry, mut wrong) = (registry(), Vec::new());
    for log in logs_in("runs") {
        let (name, (sender, results)) = (name_of(&log), mpsc::channel());
        let mut summarizer =
            registry.summarizer().on_test(move |_, result| sender.send(result).unwrap());
        summarizer.push(&std::fs::read(&log).unwrap());
        let job = summarizer.finish().remove(0);
        let results: Vec<_> = results.iter().collect();
        let mut found = differences(
            &name,
            reported(&name, reports::beside(&log)),
            &job.tests.unwrap_or_default(),
            &results,
        );
        let strays = job
            .causes
            .iter()
            .filter_map(|cause| cause.test.as_ref())
            .filter(|id| results.iter().all(|it| it.id != **id));
        found.extend(strays.map(|id| format!("a cause names `{id}`, and no result does")));
        wrong.extend(found.into_iter().map(|it| format!("{name}: {it}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
