//! What goes wrong, and where a credential must not go.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::server::{Reply, Request, Server};
use super::services::{self, RUNS, TOKEN};
use super::{KINDS, Kind, Site, checkout};
use crate::support::{self, example};

fn is_log(request: &Request) -> bool {
    ["/logs", "/trace", "/consoleText"].iter().any(|end| request.path.ends_with(end))
}

fn has_no_credential(server: &Server) -> bool {
    let requests = server.take_requests();
    !requests.is_empty() && requests.iter().all(|request| request.header("authorization").is_none())
}

#[test]
fn each_refusal_says_what_to_do() {
    type Fault = fn() -> Reply;
    let faults: [(Fault, &str); 8] = [
        (|| Reply::new(401, ""), "does not accept the token"),
        (|| Reply::new(403, ""), "lacks a right"),
        (|| Reply::new(410, ""), "has expired"),
        (|| Reply::new(200, "\n<!DOCTYPE html><title>Sign in</title>"), "signing in"),
        (|| Reply::new(203, "Sign in"), "signing in"),
        (|| Reply::new(429, "").with("retry-after", "600"), "try again in 10 min"),
        (
            || {
                Reply::new(403, "")
                    .with("x-ratelimit-remaining", "0")
                    .with("x-ratelimit-reset", "99999999999")
            },
            "rate limit",
        ),
        (|| Reply::redirect("?again"), "redirects more than"),
    ];
    for kind in KINDS {
        for (fault, words) in faults {
            let site = Site::with_faults(kind, &RUNS, move |request| is_log(request).then(fault));
            let run = site.cilog(&["summary", &site.red_run()]);
            assert!(
                run.status == Some(2) && run.stderr.contains(words),
                "{kind:?}, {words}: {}",
                run.stderr
            );
        }
    }
}

#[test]
fn a_missing_token_is_named() {
    for (kind, variable) in
        KINDS.into_iter().zip(["GH_ENTERPRISE_TOKEN", "GITLAB_TOKEN", "JENKINS_API_TOKEN"])
    {
        let site = Site::with_faults(kind, &RUNS, |_| Some(Reply::new(401, "")));
        let run = support::run(
            site.command().env_remove(variable).args(["summary", &site.red_run()]),
            b"",
        );
        assert!(run.status == Some(2) && run.stderr.contains(variable), "{}", run.stderr);
    }
}

#[test]
fn what_may_pass_is_tried_again_after_the_stated_pause() {
    let count = AtomicUsize::new(0);
    let site = Site::with_faults(Kind::GitLab, &RUNS, move |_| {
        match count.fetch_add(1, Ordering::Relaxed) {
            0 => Some(Reply::new(429, "").with("retry-after", "1")),
            1 => Some(Reply::new(502, "")),
            _ => None,
        }
    });
    let start = Instant::now();
    assert_eq!(site.cilog(&["summary", &site.red_run()]).status, Some(0));
    assert!(start.elapsed() >= Duration::from_secs(1));

    let broken = Site::with_faults(Kind::GitLab, &RUNS, |_| Some(Reply::new(503, "")));
    assert!(broken.cilog(&["summary", &broken.red_run()]).stderr.contains("keeps failing (503)"));
    assert_eq!(broken.server.take_requests().len(), 4);
}

#[test]
fn a_download_that_breaks_off_or_stalls_is_no_whole_log() {
    type Fault = fn(Reply, usize) -> Reply;
    for (fault, words) in
        [(Reply::breaking_off as Fault, "broke off"), (Reply::stalling, "timed out")]
    {
        let (log, whole) = (example("gha"), example("gha").len());
        let server =
            Server::start(move |_| fault(Reply::new(200, [&log[..], b"more"].concat()), whole));
        let mut command = support::command();
        let run = support::run(
            command.env("CILOG_TIMEOUT", "0.5").args([
                "summary",
                "--json",
                &format!("{}/job.log", server.url),
            ]),
            b"",
        );
        assert!(run.status == Some(2) && run.stderr.contains(words), "{}", run.stderr);
        assert_eq!(run.json()[0]["complete"], false);
    }
}

#[test]
fn a_redirect_takes_no_credential_to_a_second_origin() {
    for kind in KINDS {
        let second = Server::start(services::storage);
        let signed = format!("{}/false?sig=pumpernickel", second.url);
        let site = Site::with_faults(kind, &RUNS, move |request| {
            is_log(request).then(|| Reply::redirect(&signed))
        });
        assert_eq!(site.cilog(&["summary", &site.red_run()]).status, Some(0));
        assert!(has_no_credential(&second), "{kind:?}");
    }
}

#[test]
fn a_next_page_at_a_second_origin_gets_no_credential() {
    let second = Server::start(|_| Reply::new(403, ""));
    let next = format!("<{}/page?sig=pumpernickel>; rel=\"next\"", second.url);
    let fault = move |request: &Request| {
        request
            .path
            .ends_with("/jobs")
            .then(|| Reply::new(200, r#"{"jobs":[]}"#).with("link", &next))
    };
    let site = Site::with_faults(Kind::GitHub, &RUNS, fault);
    assert_eq!(site.cilog(&["summary", &site.red_run()]).status, Some(2));
    assert!(has_no_credential(&second));
}

#[test]
fn a_link_to_another_site_gets_no_token() {
    for kind in KINDS {
        let (own, other) = (Site::new(kind, &RUNS), Site::new(kind, &RUNS));
        support::run(own.command().env("GH_TOKEN", TOKEN).args(["summary", &other.red_run()]), b"");
        assert!(has_no_credential(&other.server), "{kind:?}");
    }
}

#[test]
fn a_remote_leads_no_request_to_its_own_host() {
    let (own, other) = (Site::new(Kind::GitLab, &RUNS), Site::new(Kind::GitLab, &RUNS));
    let folder = checkout(&other.project());
    let run = support::run(own.command().current_dir(&folder).args(["summary", "--branch"]), b"");
    assert!(
        run.status == Some(2) && run.stderr.contains("set GH_HOST or GITLAB_HOST"),
        "{}",
        run.stderr
    );
    assert!(other.server.take_requests().is_empty());
}

#[cfg(unix)]
#[test]
fn gh_is_asked_for_a_token_without_those_of_the_environment() {
    use std::os::unix::fs::PermissionsExt;

    let (site, folder) = (Site::new(Kind::GitHub, &RUNS), tempfile::tempdir().unwrap());
    let script = format!(
        "#!/bin/sh\n[ \"$*\" = 'auth token --hostname {}' ] && echo \"${{GH_TOKEN-{TOKEN}}}\"\n",
        site.server.host()
    );
    std::fs::write(folder.path().join("gh"), script).unwrap();
    std::fs::set_permissions(folder.path().join("gh"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = support::command();
    command.env("PATH", folder.path()).env("GH_TOKEN", "of-another-host");
    assert_eq!(support::run(command.args(["summary", &site.red_run()]), b"").status, Some(0));
}

#[test]
fn a_raw_link_is_shown_without_its_login_and_its_signature() {
    let server = Server::start(|_| Reply::new(200, support::gzip(&example("gha"))));
    let link = format!("http://baker:crumb@{}/logs/job.log.gz?sig=pumpernickel", server.host());
    let job = &support::cilog(&["summary", "--json", &link], b"").json()[0];
    assert_eq!(job["source"], format!("{}/logs/job.log.gz", server.url));
    assert_eq!(server.take_requests()[0].query("sig"), Some("pumpernickel"));
}
