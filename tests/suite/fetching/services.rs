//! One project's runs, as GitHub, GitLab and Jenkins would each give them.

use serde_json::{Value, json};

use super::server::{Reply, Request};
use crate::support::example;

pub(crate) const TOKEN: &str = "sourdough-starter";
/// `baker` and the token.
const JENKINS_LOGIN: &str = "Basic YmFrZXI6c291cmRvdWdoLXN0YXJ0ZXI=";

/// It has the jobs `lint`, which passes, and `test`. Their ids are ten times its own, and one more.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) id: u64,
    pub(crate) branch: &'static str,
    /// Of its job `test`. Nothing while that runs.
    pub(crate) has_passed: Option<bool>,
}

/// The newest first.
pub(crate) const RUNS: [Run; 4] = [
    Run { id: 4, branch: "slow", has_passed: None },
    Run { id: 3, branch: "rye", has_passed: Some(false) },
    Run { id: 2, branch: "main", has_passed: Some(false) },
    Run { id: 1, branch: "main", has_passed: Some(true) },
];

impl Run {
    pub(crate) fn commit(self) -> String {
        format!("{:040}", self.id)
    }

    /// One run a minute.
    fn created(self) -> String {
        format!("2025-03-14T{:02}:{:02}:00Z", self.id / 60, self.id % 60)
    }

    fn jobs(self) -> [Job; 2] {
        [(self.id * 10, "lint", Some(true)), (self.id * 10 + 1, "test", self.has_passed)]
    }
}

fn word(has_passed: Option<bool>, [passed, failed]: [&'static str; 2]) -> Option<&'static str> {
    has_passed.map(|has_passed| if has_passed { passed } else { failed })
}

/// Its id, its name, and whether it passed, if it has ended.
type Job = (u64, &'static str, Option<bool>);

fn find(runs: &[Run], id: &str) -> Option<Run> {
    runs.iter().copied().find(|run| run.id.to_string() == id)
}

fn find_job(runs: &[Run], id: &str) -> Option<(Run, Job)> {
    let run = find(runs, &id[..id.len() - 1])?;
    Some((run, run.jobs().into_iter().find(|job| job.0.to_string() == id)?))
}

/// The example log fails. Its first third stands for that of a job which passes or still runs.
pub(crate) fn log(format: &str, has_passed: Option<bool>) -> Vec<u8> {
    let log = example(format);
    let lines: Vec<_> = log.split_inclusive(|byte| *byte == b'\n').collect();
    if has_passed == Some(false) { log } else { lines[..lines.len() / 3].concat() }
}

fn wanted(runs: &[Run], request: &Request, branch_key: &str) -> Vec<Run> {
    let is_wanted = |run: &Run| {
        request.query(branch_key).is_none_or(|branch| branch == run.branch)
            && request.query("head_sha").is_none_or(|commit| commit == run.commit())
            && (request.query("status") != Some("success") || run.has_passed == Some(true))
    };
    runs.iter().copied().filter(is_wanted).collect()
}

fn not_found() -> Reply {
    Reply::new(404, r#"{"message":"Not Found"}"#)
}

/// Logs are redirected to `storage`.
pub(crate) fn github(runs: &[Run], storage: &str, request: &Request) -> Reply {
    if !request.header("authorization").is_some_and(|header| header.ends_with(TOKEN)) {
        return not_found();
    }
    let status =
        |has_passed: Option<bool>| if has_passed.is_some() { "completed" } else { "in_progress" };
    let conclusion = |has_passed| word(has_passed, ["success", "failure"]);
    let run_json = |run: Run| {
        json!({"id": run.id, "name": "CI", "workflow_id": 5, "head_branch": run.branch, "head_sha": run.commit(), "run_attempt": 1,
            "head_repository": {"owner": {"login": "stranger"}},
            "status": status(run.has_passed), "conclusion": conclusion(run.has_passed), "created_at": run.created(),
            "jobs_url": format!("http://{}{}/jobs", request.header("host").unwrap(), request.path)})
    };
    let job_json = |run: Run, (id, name, has_passed): (u64, &str, Option<bool>)| {
        let steps = [
            ("Set up job", "26:53"),
            ("Check out", "26:53"),
            ("Build", "26:55"),
            ("Test", "27:14"),
            ("Post Check out", "27:18"),
            ("Complete job", "27:18"),
        ];
        let step = |(number, (name, time)): (u64, (&str, &str))| {
            let has_passed = if name == "Test" { has_passed } else { Some(true) };
            json!({"name": name, "number": number, "status": status(has_passed), "conclusion": conclusion(has_passed), "started_at": format!("2025-03-14T09:{time}Z")})
        };
        json!({"id": id, "run_id": run.id, "run_attempt": 1, "name": name, "workflow_name": "CI", "status": status(has_passed),
            "conclusion": conclusion(has_passed), "started_at": "2025-03-14T09:26:53Z", "completed_at": has_passed.map(|_| "2025-03-14T09:27:19Z"),
            "steps": (1..).zip(steps).map(step).collect::<Vec<_>>()})
    };
    let parts = request.parts();
    // An Enterprise Server has its API below this, and github.com on a host of its own.
    let Some(rest) = parts
        .strip_prefix(&["api", "v3"])
        .unwrap_or(&parts)
        .strip_prefix(&["repos", "acme", "oven"])
    else {
        return not_found();
    };
    let reply = match rest {
        [] => Some(Reply::json(&json!({"default_branch": "main"}))),
        ["pulls", "7"] => Some(Reply::json(&json!({"head": {"sha": RUNS[1].commit()}}))),
        ["actions", "workflows"] => {
            Some(Reply::json(&json!({"total_count": 1, "workflows": [{"id": 5, "name": "CI"}]})))
        }
        ["actions", "workflows", "5"] => Some(Reply::json(&json!({"id": 5, "name": "CI"}))),
        ["actions", "runs"] | ["actions", "workflows", "5", "runs"] => {
            let runs: Vec<_> = wanted(runs, request, "branch").into_iter().map(run_json).collect();
            Some(
                request
                    .page(&runs, |page| json!({"total_count": runs.len(), "workflow_runs": page})),
            )
        }
        ["actions", "runs", id] => find(runs, id).map(|run| Reply::json(&run_json(run))),
        ["actions", "runs", id, "jobs"] | ["actions", "runs", id, "attempts", "1", "jobs"] => {
            find(runs, id).map(|run| {
                request.page(
                    &run.jobs().map(|job| job_json(run, job)),
                    |page| json!({"total_count": 2, "jobs": page}),
                )
            })
        }
        ["actions", "jobs", id] => {
            find_job(runs, id).map(|(run, job)| Reply::json(&job_json(run, job)))
        }
        ["actions", "jobs", id, "logs"] => find_job(runs, id).and_then(|(_, job)| {
            Some(Reply::redirect(&format!("{storage}/{}?sig=pumpernickel", job.2?)))
        }),
        _ => None,
    };
    reply.unwrap_or_else(not_found)
}

pub(crate) fn storage(request: &Request) -> Reply {
    Reply::new(200, log("gha", Some(request.path == "/true")))
}

/// The project is public.
pub(crate) fn gitlab(runs: &[Run], request: &Request) -> Reply {
    let has_token = request.headers.iter().any(|(_, value)| value.ends_with(TOKEN));
    let status = |has_passed| word(has_passed, ["success", "failed"]).unwrap_or("running");
    let run_json = |run: Run| json!({"id": run.id, "project_id": 9, "ref": run.branch, "sha": run.commit(), "status": status(run.has_passed), "created_at": run.created(), "updated_at": run.created()});
    let job_json = |run: Run, (id, name, has_passed): (u64, &str, Option<bool>)| json!({"id": id, "name": name, "status": status(has_passed), "started_at": run.created(), "pipeline": run_json(run)});
    let trace = |id: &str| find_job(runs, id).map(|(_, job)| Reply::new(200, log("gitlab", job.2)));
    let list = |items: &[Value]| request.page(items, |page| json!(page));
    let reply = match request.parts()[..] {
        ["acme", "oven", "-", "jobs", id, "raw"] => trace(id),
        ["api", "v4", "projects", "acme%2Foven" | "9", ref rest @ ..] => match rest {
            [] => Some(Reply::json(
                &json!({"id": 9, "path_with_namespace": "acme/oven", "default_branch": "main"}),
            )),
            ["pipelines"] => Some(list(
                &wanted(runs, request, "ref").into_iter().map(run_json).collect::<Vec<_>>(),
            )),
            ["pipelines", id] => find(runs, id).map(|run| Reply::json(&run_json(run))),
            ["pipelines", id, "jobs"] => {
                find(runs, id).map(|run| list(&run.jobs().map(|job| job_json(run, job))))
            }
            ["pipelines", _, "bridges" | "variables"] | ["merge_requests"] => Some(list(&[])),
            ["merge_requests", "7", "pipelines"] => Some(list(&[run_json(RUNS[1])])),
            ["jobs", ..] if !has_token => {
                Some(Reply::new(401, r#"{"message":"401 Unauthorized"}"#))
            }
            ["jobs", id] => find_job(runs, id).map(|(run, job)| Reply::json(&job_json(run, job))),
            ["jobs", id, "trace"] => trace(id),
            _ => None,
        },
        _ => None,
    };
    reply.unwrap_or_else(not_found)
}

/// `oven` is a multibranch project.
pub(crate) fn jenkins(runs: &[Run], request: &Request) -> Reply {
    if request.header("authorization") != Some(JENKINS_LOGIN) {
        return Reply::new(
            403,
            "<html><head><meta http-equiv='refresh' content='1;url=/login'/></head></html>",
        );
    }
    let build_json = |run: &Run| {
        json!({"number": run.id, "building": run.has_passed.is_none(), "result": word(run.has_passed, ["SUCCESS", "FAILURE"]),
            "timestamp": 1_741_910_400_000 + run.id * 60_000, "duration": 5000,
            "actions": [{}, {"remoteUrls": ["https://baker:crumb@example.com/acme/oven.git"], "lastBuiltRevision": {"SHA1": run.commit(), "branch": [{"name": run.branch}]}}]})
    };
    let primary = json!({"name": "main", "actions": [{"_class": "jenkins.scm.api.metadata.PrimaryInstanceMetadataAction"}]});
    let project = json!({"name": "oven", "jobs": [{"name": "rye"}, primary, {"name": "slow"}]});
    let parts = request.parts();
    let reply = match *parts.strip_prefix(&["view", "all"]).unwrap_or(&parts) {
        ["api", "json"] => Some(Reply::json(&json!({"jobs": [project]}))),
        ["job", "oven", "api", "json"] => Some(Reply::json(&project)),
        ["job", "oven", "job", branch, ref rest @ ..] => {
            let mut builds = runs.iter().filter(|run| run.branch == branch);
            let mut find =
                |name: &str| builds.find(|run| name == "lastBuild" || name == run.id.to_string());
            match rest {
                [build, "api", "json"] => find(build).map(|run| Reply::json(&build_json(run))),
                [build, "consoleText"] => {
                    find(build).map(|run| Reply::new(200, log("jenkins", run.has_passed)))
                }
                ["api", "json"] => {
                    let first = request
                        .query("tree")
                        .and_then(|tree| tree.split_once("%7B")?.1.split(',').next()?.parse().ok());
                    let page = first.map(|first| {
                        builds.skip(first).take(100).map(build_json).collect::<Vec<_>>()
                    });
                    Some(Reply::json(&page.map_or(json!({}), |page| json!({"allBuilds": page}))))
                }
                _ => None,
            }
        }
        _ => None,
    };
    reply.unwrap_or_else(not_found)
}
