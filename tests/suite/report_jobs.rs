//! `cilog report` knows which job a run is of, and counts each job's runs truly.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use crate::report::{EXIT, each, pytest, report, run_log};
use crate::summary::output_for;
use crate::support::{self, cilog};

/// A GitLab job, whose log has no name. Its last command takes these seconds.
fn gitlab(
    day: usize,
    commit: usize,
    commands: &[&str],
    seconds: usize,
    failure: Option<&str>,
) -> Vec<u8> {
    let start = 1_735_689_600 + day * 86_400;
    let script: String = commands.iter().map(|command| format!("$ {command}\n")).collect();
    let verdict =
        if failure.is_some() { "ERROR: Job failed: exit code 1" } else { "Job succeeded" };
    format!(
        "Running with gitlab-runner 17.0.0 (0a1b2c3d)\nsection_start:{start}:get_sources\r\nChecking out abcd{commit:04x} as main...\n\
         section_end:{start}:get_sources\r\nsection_start:{start}:step_script\r\n{script}{}\nsection_end:{}:step_script\r\n{verdict}\n",
        failure.unwrap_or("done"),
        start + seconds
    )
    .into()
}

fn edited(log: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
    String::from_utf8(log).unwrap().replace(from, to).into()
}

#[test]
fn nameless_jobs_are_told_apart_by_what_they_run_also_after_an_edit() {
    let mut logs = Vec::new();
    for day in 0..30 {
        let install = if day < 10 { "npm ci" } else { "npm ci --quiet" };
        logs.push(gitlab(
            day,
            day,
            &["cd web", "nvm use", install, "npm run e2e"],
            if day < 20 { 300 } else { 900 },
            None,
        ));
        logs.push(gitlab(
            day,
            day,
            &["cd web", "nvm use", install, "npm run lint"],
            30,
            (day == 5).then_some("error: salt"),
        ));
    }
    logs.push(gitlab(31, 31, &["cd web", "nvm use"], 1, Some("error: no nvm")));
    let found = report(&logs);
    assert_eq!(
        each(&found["by_job"], &["job", "runs", "failed"]),
        json!([["npm run lint", 30, 1], ["nvm use", 1, 1], ["npm run e2e", 30, 0]])
    );
    assert_eq!(
        each(&found["slower_steps"], &["known_by", "after_seconds"]),
        json!([["npm run e2e", 900.0]])
    );
    assert!(found["notes"][0].as_str().unwrap().contains("told the jobs apart"));
}

#[test]
fn two_workflows_with_a_job_of_one_name_make_no_broken_test_flaky() {
    let run = |day, command, has_failed: bool| {
        run_log(day, day, &[(command, 1, &pytest(has_failed.then_some("test_rise")))])
    };
    let logs: Vec<_> = (0..10)
        .flat_map(|day| [run(day, "pytest unit", false), run(day, "pytest slow", day > 4)])
        .collect();
    let found = report(&logs);
    assert_eq!(found["flaky_tests"], json!([]));
    assert_eq!(
        each(&found["by_job"], &["job", "known_by", "failed"]),
        json!([["test", "pytest slow", 5], ["test", "pytest unit", 0]])
    );

    // The same commands, in workflows and repositories that the summaries state.
    let stored = |workflow: &str, repository: &str, has_failed| {
        let mut job = cilog(&["summary", "--json"], &run(0, "pytest", has_failed)).json().remove(0);
        (job["facts"]["workflow"], job["facts"]["repository"]) =
            (json!(workflow), json!(repository));
        format!("{job}\n").into_bytes()
    };
    let logs =
        [stored("ci", "a/b", true), stored("nightly", "a/b", false), stored("ci", "a/c", false)];
    assert_eq!(report(&logs)["flaky_tests"], json!([]));
    assert!(output_for(&logs, &["report"]).contains("a/b / nightly / test"));
}

#[test]
fn a_named_job_stays_one_through_a_skipped_step_an_edit_and_an_early_failure() {
    let early = edited(run_log(3, 3, &[("./fetch", 1, EXIT)]), "Syncing repository", "Waiting");
    let logs = [
        run_log(0, 1, &[("./fetch", 1, ""), ("pytest", 1, "")]),
        run_log(1, 1, &[("pytest", 1, "")]),
        run_log(2, 2, &[("./fetch", 1, ""), ("tox", 1, "")]),
        early,
    ];
    assert_eq!(
        each(&report(&logs)["by_job"], &["repository", "known_by", "runs"]),
        json!([["a/b", null, 4]])
    );
}

#[test]
fn a_short_hash_shows_a_flake() {
    let logs = [
        gitlab(0, 1, &["pytest"], 1, Some(&pytest(Some("test_rise")).replace(EXIT, ""))),
        edited(gitlab(1, 1, &["pytest"], 1, None), "done", &pytest(None)),
    ];
    assert_eq!(each(&report(&logs)["flaky_tests"][0]["runs"], &["commit"]), json!([["abcd0001"]]));
}

#[test]
fn the_table_and_each_failure_count_by_job() {
    let run = |day, job: usize, output: &str| {
        edited(
            run_log(day, day, &[("make", 60, output)]),
            "name: test",
            &format!("name: oven {job}"),
        )
    };
    let failure = format!("error: too cold\n{EXIT}");
    let mut logs: Vec<_> = (0..7).map(|job| run(0, job, &failure)).collect();
    logs.extend((0..30).map(|day| run(day, 9, if day < 23 { &failure } else { "" })));
    let found = report(&logs);
    let top = &found["by_job"][0];
    assert_eq!(
        each(&json!([top]), &["job", "runs", "failed", "usual_seconds"]),
        json!([["oven 9", 30, 23, 60.0]])
    );
    assert_eq!(top["top_failure"], found["failures"][0]["signature"]);
    for form in [&["report"][..], &["report", "--markdown"], &["report", "--html"]] {
        let printed = output_for(&logs, form);
        assert!(
            printed.contains("23 in oven 9, 1 in oven 0")
                && printed.contains("3 in 3 other jobs")
                && printed.contains("23 (77%)"),
            "{printed}"
        );
    }
}

#[test]
fn cancelled_jobs_are_no_failures_and_come_after_them() {
    let run = |job: usize, output: &str| {
        edited(run_log(0, 1, &[("make", 1, output)]), "name: test", &format!("name: oven {job}"))
    };
    let mut logs: Vec<_> =
        (0..15).map(|job| run(job, "##[error]The operation was canceled.")).collect();
    logs.push(run(15, &format!("error: too cold\n{EXIT}")));
    let found = report(&logs);
    assert_eq!(
        (&found["failed_jobs"], each(&found["failures"], &["text"])),
        (&json!(1), json!([["error: too cold"]]))
    );
    for command in ["summary", "context"] {
        let printed = output_for(&logs, &[command]);
        assert!(
            printed.find("too cold").unwrap() < printed.find("was canceled").unwrap(),
            "{printed}"
        );
    }
}

#[test]
fn a_run_counts_once_beside_its_stored_summary_and_a_count_makes_no_other_failure() {
    let folder = tempfile::tempdir().unwrap();
    for (day, count) in [(0, 2), (1, 5)] {
        let log = run_log(
            day,
            day,
            &[("audit", 1, &format!("error: {count} vulnerabilities found!\n{EXIT}"))],
        );
        fs::write(folder.path().join(format!("{day}.log")), log).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let stored = cilog(&["summary", "--json", path], b"").stdout;
    for stored in [stored.replace(".log", ".gone"), stored.replace("Run audit", "an older name")] {
        let found = &cilog(&["report", "--json", path, "-"], stored.as_bytes()).json()[0];
        assert_eq!(
            (&found["jobs"], each(&found["failures"], &["count"])),
            (&json!(2), json!([[2]]))
        );
    }
}

#[test]
fn only_a_web_address_becomes_a_link() {
    let page = |url: &str| {
        let run = |(day, failing)| {
            let mut job =
                cilog(&["summary", "--json"], &run_log(day, 1, &[("pytest", 1, &pytest(failing))]))
                    .json()
                    .remove(0);
            job["facts"]["url"] = json!(url);
            format!("{job}\n").into_bytes()
        };
        let logs = [(0, Some("test_rise")), (1, None)].map(run);
        output_for(&logs, &["report", "--html"]) + &output_for(&logs, &["report", "--markdown"])
    };
    assert_eq!(page("https://example.com/runs/7").matches("https://example.com/runs/7").count(), 3);
    for url in ["javascript:alert(1)", "https://example.com/)![](alert"] {
        assert!(!page(url).contains("alert"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_nameless_runs_are_grouped_as_their_true_jobs() {
    let table = fs::read_to_string(support::shared("corpus/history/veloren.tsv")).unwrap();
    let true_jobs: HashMap<&str, &str> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t'))
        .map(|mut cells| (cells.next().unwrap(), cells.next().unwrap()))
        .collect();
    let found = cilog(
        &["report", "--json", support::shared("corpus/history/veloren.zip").to_str().unwrap()],
        b"",
    )
    .json()
    .remove(0);
    let groups = found["by_job"].as_array().unwrap();
    let (mut right, mut all) = (0, 0);
    for group in groups.iter().filter(|group| !group["known_by"].is_null()) {
        let true_job =
            |run: &Value| true_jobs[run["source"].as_str().unwrap().rsplit('/').next().unwrap()];
        let jobs: Vec<&str> =
            group["failed_runs"].as_array().unwrap().iter().map(true_job).collect();
        right += jobs
            .iter()
            .map(|job| jobs.iter().filter(|other| job == *other).count())
            .max()
            .unwrap_or(0);
        all += jobs.len();
    }
    let job_count = true_jobs.values().collect::<std::collections::HashSet<_>>().len();
    println!("{right} of {all} runs, in {} groups for {job_count} jobs", groups.len());
    assert!(all > 130 && right * 10 >= all * 9 && groups.len() <= 2 * job_count);
}
