//! `cilog fetch`, and the folder that it leaves.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::server::Reply;
use super::services::{RUNS, Run, TOKEN, log};
use super::{KINDS, Kind, Site};
use crate::support::{self, example, pack};

fn fetch(site: &Site, folder: &Path, more: &[&str]) -> support::Run {
    site.cilog(&[&["fetch", &site.project(), "--to", folder.to_str().unwrap()], more].concat())
}

fn logs_in(folder: &Path) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "gz")).collect()
}

fn summaries(path: &Path) -> Vec<Value> {
    let run = support::cilog(&["summary", "--json", path.to_str().unwrap()], b"");
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    run.json()
}

#[test]
fn a_fetched_folder_gives_what_the_service_gave() {
    for (kind, jobs) in KINDS.into_iter().zip([7, 7, 3]) {
        let (site, folder) = (Site::new(kind, &RUNS), tempfile::tempdir().unwrap());
        let run = fetch(&site, folder.path(), &[]);
        assert!(
            run.status == Some(0) && run.stderr.contains("still running (1)"),
            "{kind:?}: {}",
            run.stderr
        );

        let mut stored = summaries(folder.path());
        assert_eq!(stored.len(), jobs, "{kind:?}");
        let live = site.cilog(&["summary", "--json", &site.red_run()]).json().pop().unwrap();
        let same = stored.iter_mut().find(|job| job["facts"]["url"] == live["source"]).unwrap();
        same["source"] = live["source"].clone();
        assert_eq!(*same, live);

        let report =
            support::cilog(&["report", "--json", folder.path().to_str().unwrap()], b"").json();
        assert_eq!(report[0]["failures"][0]["count"], 2, "{kind:?}");
        for file in logs_in(folder.path()) {
            let bytes = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
            assert!([TOKEN, "pumpernickel", "crumb"].iter().all(|secret| !bytes.contains(secret)));
        }
    }
}

#[test]
fn a_stored_log_is_the_services_own_and_keeps_its_job_in_an_archive() {
    let (site, folder) = (Site::new(Kind::GitLab, &RUNS[1..2]), tempfile::tempdir().unwrap());
    fetch(&site, folder.path(), &[]);
    let packed = fs::read(folder.path().join("127.0.0.1/acme/oven/3/31-test.log.gz")).unwrap();
    let mut text = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut text).unwrap();
    assert_eq!(text, example("gitlab"));

    let zip = pack::zip(&[("3/31-test.log.gz", &packed), ("3/.cilog-done-1", b"")]);
    let jobs = support::cilog(&["summary", "--json"], &zip).json();
    assert_eq!((jobs.len(), &jobs[0]["job"]), (1, &json!("test")));
}

/// The format is promised, so this is written here by hand.
#[test]
fn version_1_opens_and_a_later_one_is_refused() {
    let stored = |version: u32| {
        let job = r#"{"system":"gitlab","name":"bake","outcome":"timeout","is_running":false,"started":"2025-01-02T03:04:05.000000000Z","ended":null,"steps":[],"facts":{"ref":"rye"}}"#;
        let comment = format!(r#"{{"cilog_fetch":{version},"job":{job}}}"#);
        flate2::GzBuilder::new()
            .comment(comment)
            .write(Vec::new(), flate2::Compression::fast())
            .finish()
            .unwrap()
    };
    let job = &support::cilog(&["summary", "--json"], &stored(1)).json()[0];
    assert_eq!(
        [&job["system"], &job["job"], &job["outcome"], &job["facts"]["ref"]],
        ["gitlab", "bake", "timeout", "rye"]
    );
    let later = support::cilog(&["summary"], &stored(2));
    assert!(later.status == Some(2) && later.stderr.contains("a later cilog"));
}

#[test]
fn a_second_fetch_of_1000_runs_asks_only_for_their_list() {
    let runs: Vec<_> =
        (1..=1000).rev().map(|id| Run { id, branch: "main", has_passed: Some(true) }).collect();
    for (kind, logs, lists) in
        [(Kind::GitHub, 2000, 10), (Kind::GitLab, 2000, 10), (Kind::Jenkins, 1000, 14)]
    {
        let (site, folder) = (Site::new(kind, &runs), tempfile::tempdir().unwrap());
        assert_eq!(
            fetch(&site, folder.path(), &[]).stdout,
            format!("Runs: 1000. Jobs stored now: {logs}.\n")
        );
        assert_eq!(site.downloads(), logs);
        assert_eq!(fetch(&site, folder.path(), &[]).stdout, "Runs: 1000. Jobs stored now: 0.\n");
        assert_eq!(site.server.take_requests().len(), lists, "{kind:?}");
    }
}

#[test]
fn since_leaves_out_older_runs() {
    for kind in KINDS {
        let (site, folder) = (Site::new(kind, &RUNS[1..]), tempfile::tempdir().unwrap());
        assert!(fetch(&site, folder.path(), &["--since", "30d"]).stdout.starts_with("Runs: 0."));
        assert!(
            fetch(&site, folder.path(), &["--since", "2025-03-14T00:02:00Z"])
                .stdout
                .starts_with("Runs: 2.")
        );
    }
}

#[test]
fn a_download_that_breaks_off_leaves_no_file_and_the_next_fetch_takes_it_up() {
    let is_broken = Arc::new(AtomicBool::new(true));
    let breaks = Arc::clone(&is_broken);
    let site = Site::with_faults(Kind::GitLab, &RUNS[1..2], move |request| {
        let is_hit = request.path.ends_with("/31/trace") && breaks.load(Ordering::Relaxed);
        is_hit.then(|| Reply::new(200, log("gitlab", Some(false))).breaking_off(300))
    });
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(fetch(&site, folder.path(), &[]).status, Some(2));
    // What a fetch that is killed leaves behind.
    fs::write(folder.path().join(".cilog-a1b2c3"), &support::gzip(&example("gha"))[..200]).unwrap();
    assert_eq!(summaries(folder.path()).len(), 1);

    is_broken.store(false, Ordering::Relaxed);
    site.downloads();
    assert_eq!(fetch(&site, folder.path(), &[]).status, Some(0));
    assert_eq!((site.downloads(), summaries(folder.path()).len()), (1, 2));
}

#[test]
fn a_job_whose_log_has_expired_is_stored_by_the_services_word() {
    let site = Site::with_faults(Kind::GitHub, &RUNS[1..2], |request| {
        request.path.ends_with("/logs").then(|| Reply::new(410, ""))
    });
    let folder = tempfile::tempdir().unwrap();
    assert!(fetch(&site, folder.path(), &[]).stderr.contains("have expired (2)"));
    let job = &summaries(folder.path())[1];
    assert_eq!([&job["outcome"], &job["failed_step"]], ["failure", "Test"]);
    assert_eq!(job["complete"], false);
}

#[test]
fn a_fetch_of_one_job_leaves_the_others_for_a_later_one() {
    let (site, folder) = (Site::new(Kind::GitLab, &RUNS[1..]), tempfile::tempdir().unwrap());
    fetch(&site, folder.path(), &["--job", "LINT"]);
    assert_eq!((site.downloads(), summaries(folder.path()).len()), (3, 3));
    fetch(&site, folder.path(), &[]);
    assert_eq!((site.downloads(), summaries(folder.path()).len()), (3, 6));
}
