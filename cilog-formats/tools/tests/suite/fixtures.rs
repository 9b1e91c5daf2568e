//! Each `fixtures/FAMILY/NAME.log` is a tool's output, and `NAME.expected` what is found in it.
//! A `NAME.written.log` is made up: no run of the tool printed it.
//!
//! `BLESS=FAMILY cargo test -p cilog-tools` writes that family's `.expected` files again, and `BLESS=1` all. Read the changes.

use std::{env, fs};

use cilog_core::Problem;

use crate::{logs_in, registry};

fn describe(label: &str, problem: &Problem) -> String {
    let place = problem.file.as_ref().map(|file| {
        problem.file_line.map_or(format!("at {file}"), |line| format!("at {file}:{line}"))
    });
    let place =
        place.map(|place| problem.column.map_or(place.clone(), |it| format!("{place}:{it}")));
    let details = [
        problem.stream.as_ref().map(|stream| format!("in {stream}")),
        problem.tool.clone(),
        problem.category.map(|it| it.to_string()),
        problem.code.clone(),
        problem.test.as_ref().map(|test| format!("test {test}")),
        place,
    ];
    let details: Vec<_> = details.into_iter().flatten().collect();
    let text: String = problem.text.trim().chars().take(80).collect();
    format!(
        "{label} {} ({}-{}) [{}] {text}\n",
        problem.line,
        problem.first_line,
        problem.last_line,
        details.join(", ")
    )
}

#[test]
fn each_fixture_gives_its_expected_causes_and_problems() {
    let (registry, mut wrong) = (registry(), Vec::new());
    for log in logs_in("fixtures") {
        let job = registry.summarize(&fs::read(&log).unwrap()).remove(0);
        let others = job
            .problems
            .iter()
            .filter(|problem| job.causes.iter().all(|cause| cause.line != problem.line));
        let causes = job.causes.iter().map(|it| describe("cause", it));
        let totals = job.tests.iter().map(|it| {
            format!(
                "{} passed, {} failed, {} skipped, {} flaky\n",
                it.passed, it.failed, it.skipped, it.flaky
            )
        });
        let found: String =
            causes.chain(others.map(|it| describe("other", it))).chain(totals).collect();
        let expected = log.with_extension("expected");
        if env::var("BLESS").is_ok_and(|name| name == "1" || log.parent().unwrap().ends_with(name))
        {
            fs::write(&expected, &found).unwrap();
        }
        if fs::read_to_string(&expected).ok().map(|it| it.replace('\r', ""))
            != Some(found.replace('\r', ""))
        {
            wrong.push(format!("{} now gives:\n{found}", log.display()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
