//! The links of Buildkite, Azure Pipelines, Copr and Taskcluster.

use serde_json::{Value, json};

use super::server::{Reply, Server};
use crate::support::{self, example};

/// Each job's name and outcome, and whether it has a cause.
fn jobs(server: &Server, path: &str) -> Vec<String> {
    let run = support::cilog(&["summary", "--json", &format!("{}/{path}", server.url)], b"");
    assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{path}");
    let describe = |job: &Value| {
        let cause = if job["causes"][0].is_object() { " with a cause" } else { "" };
        format!("{} {}{cause}", job["job"].as_str().unwrap(), job["outcome"].as_str().unwrap())
    };
    run.json().iter().map(describe).collect()
}

#[test]
fn buildkite() {
    let server = Server::start(|request| {
        match request.path.strip_prefix("/v2/organizations/acme/pipelines/oven/builds/7") {
            Some("") => Reply::json(
                &json!({"commit": "0123abc", "branch": "rye", "pipeline": {"name": "Oven"}, "jobs": [
                    {"id": "aa", "type": "script", "name": "lint", "state": "passed"},
                    {"id": "bb", "type": "waiter"},
                    {"id": "cc", "type": "script", "name": "test", "state": "failed", "step": {"id": "dd"}},
                    {"id": "ee", "type": "script", "command": "./ship", "state": "waiting_failed"},
                ]}),
            ),
            Some("/jobs/cc/log.txt") => Reply::new(200, example("buildkite")),
            _ => Reply::new(404, ""),
        }
    });
    assert_eq!(
        jobs(&server, "acme/oven/builds/7"),
        ["lint success", "test failure with a cause", "./ship skipped"]
    );
    for end in ["#cc/12-14", "/steps/canvas?jid=cc", "/steps/canvas?sid=dd"] {
        assert_eq!(
            jobs(&server, &format!("acme/oven/builds/7{end}")),
            ["test failure with a cause"]
        );
    }
}

#[test]
fn azure() {
    let server = Server::start(|request| {
        match request.path.strip_prefix("/acme/oven/_apis/build/builds/7") {
            Some("") => Reply::json(
                &json!({"definition": {"id": 3, "name": "CI"}, "repository": {"id": "acme/oven"}, "sourceBranch": "refs/heads/rye"}),
            ),
            Some("/timeline") => Reply::json(&json!({"records": [
                {"id": "aa", "type": "Stage", "name": "Build", "result": "failed"},
                {"id": "cc", "type": "Job", "name": "Linux", "order": 2, "result": "failed", "log": {"id": 5}},
                {"id": "bb", "type": "Job", "name": "Lint", "order": 1, "result": "succeededWithIssues", "log": {"id": 4}},
            ]})),
            Some("/logs/5") => Reply::new(200, example("azure")),
            _ => Reply::new(404, ""),
        }
    });
    assert_eq!(
        jobs(&server, "acme/oven/_build/results?buildId=7&view=results"),
        ["Lint success", "Linux failure with a cause"]
    );
    assert_eq!(
        jobs(&server, "acme/oven/_build/results?buildId=7&view=logs&j=cc&t=ff"),
        ["Linux failure with a cause"]
    );
}

#[test]
fn copr() {
    const RESULTS: &str = "results/demo/tools/fedora-42-x86_64/00420137-widget";
    let server = Server::start(|request| match request.parts()[..] {
        ["api_3", "build-chroot", "list"] => {
            let folder = format!("http://{}/{RESULTS}/", request.header("host").unwrap());
            Reply::json(
                &json!({"items": [{"name": "fedora-42-x86_64", "state": "failed", "result_url": folder}]}),
            )
        }
        [.., "backend.log.gz"] => Reply::new(200, support::gzip(&example("copr"))),
        [.., "builder-live.log"] => Reply::new(200, example("copr-live")),
        _ => Reply::new(404, ""),
    });
    let build = format!("{}/coprs/demo/tools/build/420137/", server.url);
    let text = support::cilog(&["summary", &build], b"").stdout;
    assert!(text.starts_with("Failed") && text.contains("backend.log, builder-live.log"), "{text}");

    let backend = &support::cilog(
        &["summary", "--json", &format!("{}/{RESULTS}/backend.log", server.url)],
        b"",
    )
    .json()[0];
    let next =
        &support::cilog(&["summary", "--json", backend["see"][0].as_str().unwrap()], b"").json()[0];
    assert_eq!(next["format"], "copr-live");
}

#[test]
fn taskcluster() {
    const TASK: &str = "Ab3dEf6hQi9kLm2oPq5sTw";
    let entry = |id: &str, name: &str, state: &str| json!({"task": {"metadata": {"name": name}}, "status": {"taskId": id, "runs": [{"state": state, "started": "2025-01-02T03:04:05.678Z"}]}});
    let server = Server::start(move |request| match request.parts()[3..] {
        ["task", TASK] => Reply::json(&entry(TASK, "test", "failed")["task"]),
        ["task", TASK, "status"] => {
            Reply::json(&json!({"status": entry(TASK, "test", "failed")["status"]}))
        }
        ["task", TASK, "runs", "0", .., "live_backing.log"] => {
            Reply::new(200, support::gzip(&example("taskcluster"))).with("content-encoding", "gzip")
        }
        ["task-group", _, "list"] if request.query("continuationToken").is_some() => {
            Reply::json(&json!({"tasks": [entry(TASK, "test", "failed")]}))
        }
        ["task-group", _, "list"] => Reply::json(
            &json!({"tasks": [entry("other", "lint", "completed")], "continuationToken": "more"}),
        ),
        _ => Reply::new(404, ""),
    });
    assert_eq!(
        jobs(&server, &format!("tasks/{TASK}/runs/0/logs/public/logs/live.log")),
        ["test failure with a cause"]
    );
    assert_eq!(
        jobs(&server, &format!("tasks/groups/{TASK}")),
        ["lint success", "test failure with a cause"]
    );
}
