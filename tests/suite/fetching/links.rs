//! What works, on GitHub, GitLab and Jenkins alike.

use serde_json::{Value, json};

use super::server::{Reply, Server};
use super::services::{RUNS, Run};
use super::{KINDS, Kind, Site, checkout};
use crate::support::{self, example};

fn outcomes(jobs: &[Value]) -> Vec<String> {
    jobs.iter()
        .map(|job| format!("{} {}", job["job"].as_str().unwrap(), job["outcome"].as_str().unwrap()))
        .collect()
}

fn red_outcomes(kind: Kind) -> &'static [&'static str] {
    if kind == Kind::Jenkins { &["oven/rye failure"] } else { &["lint success", "test failure"] }
}

#[test]
fn a_run_gives_the_cause_of_its_failed_job_and_lists_the_other_without_a_download() {
    for (kind, requests) in KINDS.into_iter().zip([3, 4, 2]) {
        let site = Site::new(kind, &RUNS);
        let run = site.cilog(&["summary", "--json", &site.red_run()]);
        assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{kind:?}");
        let jobs = run.json();
        assert_eq!(outcomes(&jobs), red_outcomes(kind));
        let red = jobs.last().unwrap();
        assert_eq!((&red["outcome_stated"], &red["facts"]["ref"]), (&json!(true), &json!("rye")));
        assert_eq!(red["facts"]["commit"], RUNS[1].commit());
        assert!(red["causes"][0]["line"].is_u64());
        assert_eq!(site.server.take_requests().len(), requests, "{kind:?}");

        // What it names is a link too.
        let alone = site.cilog(&["summary", "--json", red["source"].as_str().unwrap()]).json();
        assert_eq!(alone, std::slice::from_ref(red));
    }
}

#[test]
fn each_shape_of_link_leads_to_the_same_jobs() {
    let shapes = [
        [
            "acme/oven/pull/7/checks",
            "acme/oven/-/merge_requests/7/diffs",
            "view/all/job/oven/job/rye/lastBuild/",
        ],
        [
            "acme/oven/actions/runs/3/attempts/1?pr=7",
            "acme/oven/-/pipelines/3/failures",
            "blue/organizations/jenkins/oven/detail/rye/3/pipeline",
        ],
    ];
    for kind in KINDS {
        let site = Site::new(kind, &RUNS);
        for paths in shapes {
            assert_eq!(
                outcomes(&site.cilog(&["summary", "--json", &site.link(paths)]).json()),
                red_outcomes(kind),
                "{paths:?}"
            );
        }
        let of_default_branch = site.cilog(&["summary", "--json", &site.project()]).json();
        assert_eq!(of_default_branch[0]["facts"]["commit"], RUNS[2].commit(), "{kind:?}");
    }
}

#[test]
fn a_checkout_gives_the_runs_of_its_branch() {
    for kind in KINDS {
        let site = Site::new(kind, &RUNS);
        for remote in
            ["git@127.0.0.1:acme/oven.git".to_owned(), format!("{}/acme/oven.git", site.server.url)]
        {
            let folder = checkout(&remote);
            let cilog =
                |args: &[&str]| support::run(site.command().current_dir(&folder).args(args), b"");
            assert_eq!(
                outcomes(&cilog(&["summary", "--json", "--branch"]).json()),
                red_outcomes(kind)
            );
            assert_eq!(
                cilog(&["summary", "--json", "--branch", "main"]).json()[0]["facts"]["ref"],
                "main"
            );
            assert_eq!(
                cilog(&["diff", "--json", "--branch"]).json()[0]["green"]["outcome"],
                "success"
            );
            let unknown = cilog(&["summary", "--branch", "spelt"]);
            assert!(
                unknown.status == Some(2)
                    && unknown.stderr.contains("no run of the branch `spelt`"),
                "{}",
                unknown.stderr
            );
        }
    }
}

#[test]
fn diff_takes_the_last_pass_on_the_branch_and_else_on_the_default_branch() {
    let with_own_pass = [RUNS[1], Run { id: 2, branch: "rye", has_passed: Some(true) }, RUNS[3]];
    for kind in KINDS {
        for (runs, commit) in [(&RUNS[..], RUNS[3].commit()), (&with_own_pass, RUNS[2].commit())] {
            let site = Site::new(kind, runs);
            let pairs = site.cilog(&["diff", "--json", &site.red_run()]).json();
            assert_eq!((pairs.len(), site.downloads()), (1, 2), "{kind:?}");
            assert_eq!(
                (&pairs[0]["facts"][0]["key"], &pairs[0]["facts"][0]["green"]),
                (&json!("commit"), &json!(commit))
            );
            assert!(pairs[0]["problems"][0].is_object());
        }
        let never_green = Site::new(kind, &RUNS[..3]);
        let run = never_green.cilog(&["diff", &never_green.red_run()]);
        assert!(run.status == Some(2) && run.stderr.contains("no passing run"), "{}", run.stderr);
    }
}

#[test]
fn a_running_job_is_said_to_be_running() {
    for kind in KINDS {
        let site = Site::new(kind, &RUNS);
        let link = site.link([
            "acme/oven/actions/runs/4/job/41#step:3:1",
            "acme/oven/-/jobs/41",
            "job/oven/job/slow/4",
        ]);
        let run = site.cilog(&["summary", "--exit-status", &link]);
        assert!(
            run.status == Some(3) && run.stdout.starts_with("Running"),
            "{kind:?}: {}{}",
            run.stdout,
            run.stderr
        );
        let job = &site.cilog(&["summary", "--json", &link]).json()[0];
        assert_eq!((&job["complete"], &job["facts"]["state"]), (&json!(false), &json!("running")));
    }
}

#[test]
fn github_names_the_steps() {
    let site = Site::new(Kind::GitHub, &RUNS);
    let job = &site.cilog(&["summary", "--json", &site.red_run()]).json()[1];
    assert_eq!(
        (&job["failed_step"], &job["steps"][2]["name"], &job["facts"]["workflow"]),
        (&json!("Test"), &json!("Build"), &json!("CI"))
    );
}

#[test]
fn a_step_that_github_has_tolerated_is_no_failure() {
    let site = Site::with_faults(Kind::GitHub, &RUNS, |request| {
        request.path.ends_with("/logs").then(|| Reply::new(200, example("gha")))
    });
    let job = &site
        .cilog(&["summary", "--json", &format!("{}/actions/runs/1/job/11", site.project())])
        .json()[0];
    assert_eq!(
        [&job["outcome"], &job["steps"][3]["outcome"], &job["causes"], &job["exit_code"]],
        [&json!("success"), &json!("success"), &json!([]), &Value::Null]
    );
}

#[test]
fn a_public_project_of_gitlab_needs_no_token() {
    let site = Site::new(Kind::GitLab, &RUNS);
    for (path, name) in [("pipelines/3", json!("test")), ("jobs/31", Value::Null)] {
        let jobs =
            support::cilog(&["summary", "--json", &format!("{}/-/{path}", site.project())], b"")
                .json();
        assert_eq!(
            (&jobs.last().unwrap()["job"], &jobs.last().unwrap()["outcome"]),
            (&name, &json!("failure"))
        );
    }
}

#[test]
fn a_pipeline_of_gitlab_has_the_jobs_of_its_children() {
    let child =
        json!([{"downstream_pipeline": {"id": 2, "project_id": 9}}, {"downstream_pipeline": null}]);
    let site = Site::with_faults(Kind::GitLab, &RUNS, move |request| {
        request.path.ends_with("/3/bridges").then(|| Reply::json(&child))
    });
    let jobs = site.cilog(&["summary", "--json", &site.red_run()]).json();
    assert_eq!(
        (jobs.len(), &jobs[3]["source"]),
        (4, &json!(format!("{}/-/jobs/21", site.project())))
    );
}

#[test]
fn a_named_job_is_downloaded_although_it_passed_and_no_other_is() {
    let site = Site::new(Kind::GitHub, &RUNS);
    assert!(
        site.cilog(&["show", &site.red_run(), "--job", "lint"]).stdout.contains("runner version")
    );
    assert_eq!(site.downloads(), 1);
}

#[test]
fn the_source_of_an_archives_member_is_a_link_too() {
    let zip = support::pack::zip(&[("my a.log", b"rye\n"), ("b.log", b"wheat\n")]);
    let server = Server::start(move |request| {
        Reply::new(if request.path == "/logs/run.zip" { 200 } else { 404 }, zip.clone())
    });
    let link = format!("{}/logs/run.zip/my a.log", server.url);
    assert_eq!(support::cilog(&["show", &link], b"").stdout, "  1| rye\n");
}
