//! The Action and the recipes, against a release and a GitHub that the tests serve themselves.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::fetching::server::{Reply, Request};
use crate::fetching::services::{RUNS, TOKEN};
use crate::fetching::{Kind, Site};
use crate::support::{self, Run, root};

/// GitHub, with a release below `/release` and the pull request 7, which is from a fork.
struct Forge {
    site: Site,
    comments: Arc<Mutex<Vec<Value>>>,
    /// It has a program `make`, which fails.
    folder: tempfile::TempDir,
}

fn write_program(path: &Path, script: &str) {
    fs::write(path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

impl Forge {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_program(&folder.path().join("make"), "echo 'oven.c:3:1: error: too cold'; exit 2");
        write_program(
            &folder.path().join("cilog"),
            &format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_cilog")),
        );
        let pack = "tar -czf packed cilog && rm cilog && openssl dgst -sha256 -r packed";
        let checksum =
            support::run(Command::new("sh").current_dir(&folder).args(["-c", pack]), b"").stdout;
        let archive = fs::read(folder.path().join("packed")).unwrap();

        let planted = json!({"id": 0, "user": {"type": "User", "login": "stranger"}, "body": "<!-- cilog: workflow 5 -->"});
        let comments = Arc::new(Mutex::new(vec![planted]));
        let shared = Arc::clone(&comments);
        let site =
            Site::with_faults(Kind::GitHub, &RUNS, move |request| match request.parts()[..] {
                ["release", name] => Some(match name.strip_suffix(".sha256") {
                    Some(stem) => Reply::new(200, format!("{}  {stem}.tar.gz\n", &checksum[..64])),
                    None => Reply::new(200, archive.clone()),
                }),
                _ => pull_request(request, &mut shared.lock().unwrap()),
            });
        Self { site, comments, folder }
    }

    fn path(&self) -> String {
        format!("{}:{}", self.folder.path().display(), std::env::var("PATH").unwrap())
    }

    /// Runs one step of the Action, with act on this machine.
    fn act(&self, inputs: Value, event: Value) -> Run {
        let (project, url) = (tempfile::tempdir().unwrap(), &self.site.server.url);
        fs::create_dir(project.path().join("action")).unwrap();
        for file in ["action.yml", "action/install.sh", "action/explain.sh"] {
            fs::copy(root().join(file), project.path().join(file)).unwrap();
        }
        let mut with = json!({"download-url": format!("{url}/release"), "token": TOKEN});
        with.as_object_mut().unwrap().extend(inputs.as_object().unwrap().clone());
        // act makes this step a copy of the folder, and fetches nothing for it.
        let steps = json!([{"uses": "actions/checkout@v4"}, {"uses": "./", "with": with}]);
        let workflow =
            json!({"on": "workflow_run", "jobs": {"bake": {"runs-on": "host", "steps": steps}}});
        fs::write(project.path().join("test.yml"), workflow.to_string()).unwrap();
        fs::write(project.path().join("event.json"), event.to_string()).unwrap();

        let mut act = Command::new("act");
        act.current_dir(&project).env("PATH", self.path()).env("ACT_DISABLE_VERSION_CHECK", "1");
        act.env("XDG_CACHE_HOME", self.folder.path()).env("XDG_CONFIG_HOME", self.folder.path());
        act.args("workflow_run -W test.yml -e event.json -P host=-self-hosted --no-cache-server --action-offline-mode".split(' '));
        act.args([
            "--secret",
            "GITHUB_TOKEN=none",
            "--container-daemon-socket",
            "-",
            "--env",
            "GITHUB_REPOSITORY=acme/oven",
        ]);
        act.args([
            "--env",
            &format!("GITHUB_SERVER_URL={url}"),
            "--env",
            &format!("GITHUB_API_URL={url}/api/v3"),
        ]);
        let run = support::run(&mut act, b"");
        Run { stdout: run.stdout + &run.stderr, stderr: String::new(), ..run }
    }
}

fn pull_request(request: &Request, comments: &mut Vec<Value>) -> Option<Reply> {
    let body = || serde_json::from_slice::<Value>(&request.body).unwrap()["body"].take();
    match (&*request.method, request.parts().strip_prefix(&["api", "v3", "repos", "acme", "oven"])?)
    {
        ("GET", ["pulls"]) => {
            // Its branch is `rye` at the failed run, and `main` at the one that passed.
            let run = if request.query("head")? == "stranger%3Arye" { RUNS[1] } else { RUNS[3] };
            return Some(Reply::json(&json!([{"number": 7, "head": {"sha": run.commit()}}])));
        }
        ("GET", ["issues", "7", "comments"]) => {
            return Some(request.page(comments, |page| json!(page)));
        }
        ("POST", ["issues", "7", "comments"]) => {
            comments.push(json!({"id": comments.len(), "user": {"type": "Bot"}, "body": body()}))
        }
        ("PATCH", ["issues", "comments", id]) => {
            comments[id.parse::<usize>().unwrap()]["body"] = body()
        }
        _ => return None,
    }
    Some(Reply::json(&json!({})))
}

#[test]
#[ignore = "needs act"]
fn the_action_wraps_a_command_and_installs_only_what_has_the_right_checksum() {
    let forge = Forge::new();
    let run = forge.act(json!({"run": "make test", "junit": "out/my tests.xml"}), json!({}));
    assert!(
        run.status == Some(1)
            && run.stdout.contains("Failed: `bake` - compile error")
            && run.stdout.contains("::error "),
        "{}",
        run.stdout
    );
    assert_eq!(forge.act(json!({"run": "true"}), json!({})).status, Some(0));

    let run = forge.act(json!({"run": "make test", "sha256": "0".repeat(64)}), json!({}));
    assert!(
        run.status == Some(1)
            && run.stdout.contains("not the expected one")
            && !run.stdout.contains("too cold"),
        "{}",
        run.stdout
    );
}

#[test]
#[ignore = "needs act"]
fn the_action_keeps_one_comment_up_to_date_on_a_forks_pull_request() {
    let forge = Forge::new();
    let bodies_after = |run: u64| {
        let run = forge.act(json!({}), json!({"workflow_run": {"id": run, "pull_requests": []}}));
        assert_eq!(run.status, Some(0), "{}", run.stdout);
        let comments = forge.comments.lock().unwrap();
        assert_eq!(comments[0]["body"], "<!-- cilog: workflow 5 -->");
        comments[1..]
            .iter()
            .map(|comment| comment["body"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(bodies_after(1), [""; 0], "a pass is no news");
    let failed = bodies_after(3);
    assert!(failed.len() == 1 && failed[0].contains("rounds_half_up"), "{failed:?}");
    assert_eq!(bodies_after(2), failed, "the pull request is not at that commit");
    let passed = bodies_after(1);
    assert!(
        passed.len() == 1
            && passed[0].contains("2 passed")
            && !passed[0].contains("rounds_half_up"),
        "{passed:?}"
    );
}

#[test]
fn no_shell_line_of_the_action_has_an_expression() {
    let action = fs::read_to_string(root().join("action.yml")).unwrap();
    let scripts: Vec<_> =
        action.lines().filter_map(|line| line.trim().strip_prefix("run: ")).collect();
    assert!(
        scripts.len() == 3
            && scripts
                .iter()
                .all(|script| !script.contains("${{") && !script.starts_with(['|', '>']))
    );
}

#[test]
#[ignore = "needs curl, openssl and sha256sum"]
fn the_commands_of_the_gitlab_and_jenkins_recipes_install_cilog_and_fail_with_the_tests() {
    for (file, start, end) in
        [("gitlab.yml", "    - ", ""), ("Jenkinsfile", "                sh '", "'")]
    {
        let (forge, recipe) =
            (Forge::new(), fs::read_to_string(root().join("examples/recipes").join(file)).unwrap());
        let script: Vec<_> =
            recipe.lines().filter_map(|line| line.strip_prefix(start)?.strip_suffix(end)).collect();
        let mut shell = Command::new("sh");
        shell.current_dir(&forge.folder).env("PATH", forge.path()).env_remove("GITHUB_ACTIONS");
        shell
            .env("CILOG_RELEASE", format!("{}/release", forge.site.server.url))
            .env("CILOG", "cilog-linux");
        assert_eq!(
            support::run(shell.args(["-ec", &script.join("\n")]), b"").status,
            Some(2),
            "{file}"
        );
        assert!(
            fs::read_to_string(forge.folder.path().join("report.xml"))
                .unwrap()
                .contains("errors=\"1\"")
        );
    }
}
