//! Holds the tests' servers against the services' own clients, and against GitHub's description of its API.

use std::process::Command;

use super::services::{RUNS, TOKEN};
use super::{Kind, Site};
use crate::support::{self, example};

fn printed(command: &mut Command) -> String {
    let home = tempfile::tempdir().unwrap();
    command.env("GH_CONFIG_DIR", home.path()).env("GLAB_CONFIG_DIR", home.path());
    let run =
        support::run(command.current_dir(&home).env_remove("NO_PROXY").env_remove("no_proxy"), b"");
    assert_eq!(run.status, Some(0), "{command:?}: {}{}", run.stdout, run.stderr);
    run.stdout
}

#[test]
#[ignore = "needs gh"]
fn gh_reads_the_runs_the_jobs_and_a_log() {
    let site = Site::new(Kind::GitHub, &RUNS);
    // gh uses plain HTTP only for this host, which has no port. So the server stands in as its proxy.
    let gh = |args: &str| {
        let settings = [
            ("GH_HOST", "github.localhost"),
            ("GH_TOKEN", TOKEN),
            ("GH_REPO", "acme/oven"),
            ("HTTP_PROXY", &site.server.url),
            ("GH_NO_UPDATE_NOTIFIER", "1"),
            ("GH_TELEMETRY", "false"),
            ("DO_NOT_TRACK", "1"),
        ];
        printed(Command::new("gh").envs(settings).args(args.split(' ')))
    };
    assert_eq!(gh("run list --branch main --json databaseId --jq .[].databaseId"), "2\n1\n");
    assert_eq!(gh("run view 3 --json jobs --jq .jobs[1].steps[3].conclusion"), "failure\n");
    assert!(
        gh("api --allow-escape-sequences repos/acme/oven/actions/jobs/31/logs")
            .contains("exit code 101")
    );
}

#[test]
#[ignore = "needs glab"]
fn glab_reads_the_pipelines_and_a_log() {
    let site = Site::new(Kind::GitLab, &RUNS);
    let glab = |args: &str| {
        let settings = [
            ("GITLAB_HOST", site.server.host()),
            ("API_PROTOCOL", "http"),
            ("GITLAB_TOKEN", TOKEN),
            ("GLAB_CHECK_UPDATE", "false"),
            ("GLAB_SEND_TELEMETRY", "false"),
        ];
        printed(Command::new("glab").envs(settings).args(args.split(' ')))
    };
    assert!(glab("ci list --repo acme/oven --ref rye --output json").contains(&RUNS[1].commit()));
    assert!(
        glab("ci get --repo acme/oven --pipeline-id 3 --output json").contains(r#""name":"test""#)
    );
    let log = String::from_utf8(example("gitlab")).unwrap();
    assert!(glab("ci trace --repo acme/oven 31").contains(log.lines().last().unwrap()));
}

#[test]
#[ignore = "needs @octokit/openapi"]
fn githubs_replies_agree_with_its_description() {
    let site = Site::new(Kind::GitHub, &RUNS);
    let description =
        std::env::var("GITHUB_OPENAPI").expect("GITHUB_OPENAPI names api.github.com.json");
    let mut python = Command::new("python3");
    python.arg(support::root().join("tests/github_replies.py")).args([
        &description,
        &site.server.url,
        TOKEN,
    ]);
    assert_eq!(printed(&mut python), "7 replies agree\n");
}
