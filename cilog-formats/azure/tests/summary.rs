//! Summaries of small made-up logs.

use cilog_azure::Azure;
use cilog_core::{Outcome, Registry, Summary};

const START: &str = "<Job|<Initialize job|Current agent version: '4.1.0'|>Initialize job";
const END: &str = "<Finalize Job|>Finalize Job|>Job";
const FAILS: &str = "<Build|##[error]Bash exited with code '2'.|>Build";

/// `|` separates two records, `<` starts a section, and `>` finishes one.
fn summary(parts: &[&str]) -> Summary {
    let stamp = |message| format!("2025-01-02T03:04:05.0000000Z {message}\r\n");
    let log: String = parts.iter().flat_map(|part| part.split('|')).map(stamp).collect();
    let log = log.replace('<', "##[section]Starting: ").replace('>', "##[section]Finishing: ");
    Registry::new().with::<Azure>().summarize(log.as_bytes()).remove(0)
}

fn blame(job: &Summary) -> (Outcome, Option<&str>, Option<i64>) {
    (job.outcome, job.failed_step.as_deref(), job.exit_code)
}

#[test]
fn a_whole_job_without_errors_is_inferred_to_pass() {
    let job = summary(&[START, "<Build|##[warning]old|>Build", END]);
    assert_eq!((job.outcome, job.outcome_stated, job.complete), (Outcome::Success, false, true));
    assert_eq!(job.job.as_deref(), Some("Job"));
}

#[test]
fn a_log_without_the_jobs_end_never_passes() {
    for part in
        [START, "<Build|>Build", "<Initialize job|Current agent version: '4.1.0'|>Initialize job"]
    {
        assert_eq!(summary(&[part]).outcome, Outcome::Unknown, "{part}");
    }
}

#[test]
fn the_first_task_with_an_error_gives_the_exit_code() {
    let job =
        summary(&[START, FAILS, "<Publish|##[error]Bash exited with code '3'.|>Publish", END]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("Build"), Some(2)));
}

#[test]
fn one_tasks_log_shows_its_failure() {
    assert_eq!(blame(&summary(&[FAILS])), (Outcome::Failure, Some("Build"), Some(2)));
}

#[test]
fn a_task_may_have_the_name_of_another_or_of_the_job() {
    let job = summary(&[START, "<Job|>Job|<Job|>Job"]);
    let depths: Vec<_> = job.steps.iter().map(|step| step.depth).collect();
    assert_eq!((job.outcome, depths), (Outcome::Unknown, vec![0, 1, 1, 1]));
}

#[test]
fn the_agents_reason_is_the_first_cause() {
    for (error, outcome) in [
        ("The operation was canceled.", Outcome::Cancelled),
        ("The task has timed out.", Outcome::Timeout),
        ("Job cancelled due to worker timeout.", Outcome::Cancelled),
        ("A task was canceled.", Outcome::Cancelled),
        ("Operating system is shutting down for computer 'a'", Outcome::Infra),
        ("The agent: A lost communication with the server.", Outcome::Infra),
        ("We stopped hearing from agent A.", Outcome::Infra),
    ] {
        let job = summary(&[START, &format!("<Build|##[error]{error}|>Build"), END]);
        assert_eq!((blame(&job), job.causes[0].line), ((outcome, Some("Build"), None), 6));
    }
}

#[test]
fn a_job_without_its_head_passes_and_is_incomplete() {
    let job = summary(&["cc -c a.c|>Build", END]);
    assert_eq!((job.outcome, job.complete), (Outcome::Success, false));
}

const EXIT_1: &str = "##[error]Bash exited with code '1'.";
const RETRY: &str = "##[warning]RetryHelper encountered task failure, will retry (attempt #: 1)";

fn fact(job: &Summary, key: &str) -> Option<String> {
    serde_json::to_value(&job.facts).unwrap()[key].as_str().map(str::to_owned)
}

#[test]
fn the_last_attempt_at_a_task_decides() {
    for retry in [RETRY, "##[warning]RetryHelper encountered exception, will retry (attempt #: 1)"]
    {
        let job = summary(&[START, "<Test", EXIT_1, retry, "fine|>Test", END]);
        assert_eq!(blame(&job), (Outcome::Success, None, None));
        assert!(job.steps.iter().all(|step| step.outcome == Outcome::Success));
    }
    let job = summary(&[START, "<Test|##[error]first", RETRY, "##[error]second|>Test", END]);
    assert_eq!((blame(&job).1, &*job.causes[0].text), (Some("Test"), "second"));
    let job = summary(&[START, "<Test|##[error]same", RETRY, "##[error]same|>Test", END]);
    assert_eq!((job.outcome, &*job.causes[0].text), (Outcome::Failure, "same"));
}

#[test]
fn a_later_tasks_retry_or_time_limit_leaves_the_first_failure() {
    let fails = "<Build|no luck|##[error]Bash exited with code '2'.|>Build";
    for later in [&format!("{EXIT_1}|{RETRY}"), "##[error]The task has timed out."] {
        let job = summary(&[START, fails, "<Publish", later, ">Publish", END]);
        assert_eq!(blame(&job), (Outcome::Failure, Some("Build"), Some(2)));
        assert_eq!(job.causes[0].text, "no luck");
    }
}

#[test]
fn what_explains_a_cancel_replaces_it() {
    for (error, outcome) in [
        (
            "The job running on agent A ran longer than the maximum time of 5 minutes.",
            Outcome::Timeout,
        ),
        ("The agent has received a shutdown signal.", Outcome::Infra),
    ] {
        let cancelled = "<Build|##[error]The operation was canceled.|>Build";
        let job = summary(&[START, cancelled, &format!("##[error]{error}"), END]);
        assert_eq!(blame(&job), (outcome, Some("Build"), None));
    }
}

#[test]
fn every_spelling_of_an_exit_code_leaves_the_cause_to_the_output() {
    for (error, code) in [
        ("Exit code 137 returned from process: file name 'a', arguments 'b'.", 137),
        ("Git fetch failed with exit code: 128", 128),
        ("Docker login fail with exit code 3", 3),
        ("Host.exe completed with return code: -1.", -1),
        ("Process returned non-zero exit code: 4", 4),
        ("Script failed with error: Error: The process 'a' failed with exit code 5", 5),
        ("Cmd.exe exited with code '0xC0000005'.", 3_221_225_477),
    ] {
        let job = summary(&[START, &format!("<Build|no luck|##[error]{error}|>Build"), END]);
        assert_eq!((job.exit_code, &*job.causes[0].text), (Some(code), "no luck"), "{error}");
    }
}

#[test]
fn an_exit_code_inside_an_error_counts_for_want_of_an_exit_line() {
    let error = "<Build|##[error]The packer failed with exit code(7) and error(no input)";
    assert_eq!(summary(&[START, error]).exit_code, Some(7));
    assert_eq!(summary(&[START, error, EXIT_1]).exit_code, Some(1));
}

#[test]
fn a_task_that_fails_itself_shows_in_a_debug_log() {
    let task = "<Build|##[debug]Processed: ##vso[task.complete result=Failed;]|>Build";
    assert_eq!(blame(&summary(&[START, task, END])), (Outcome::Failure, Some("Build"), None));
}

#[test]
fn output_that_looks_like_a_banner_or_an_echo_is_kept() {
    for before in [&"=".repeat(78), "[command]/bin/sh a.sh|Script contents:"] {
        let job = summary(&[START, "<Build", before, "no luck", EXIT_1, ">Build", END]);
        assert_eq!(job.causes[0].text, "no luck");
    }
}

#[test]
fn a_scripts_own_section_does_not_end_its_task() {
    let job = summary(&[START, "<Build|<unit tests|no luck", EXIT_1, ">Build", END]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("Build"), Some(1)));
    assert_eq!(job.steps.iter().map(|step| step.depth).collect::<Vec<_>>(), [0, 1, 1, 2, 1]);
}

#[test]
fn every_spelling_of_a_checkout_gives_the_commit() {
    for (command, digits) in [
        ("--config-env=a=b checkout --progress --force refs/remotes/origin/", 40),
        ("-c http.extraheader=\"a: b\" checkout --force ", 40),
        ("checkout --progress --force ", 64),
    ] {
        let commit = "c".repeat(digits);
        let job = summary(&[START, &format!("<Get|##[command]git {command}{commit}")]);
        assert_eq!(fact(&job, "commit"), Some(commit));
    }
}

#[test]
fn a_second_repositorys_commit_is_not_the_firsts() {
    let add = "##[command]git remote add origin https://example.com/";
    let checkout = format!("##[command]git checkout --force {}", "c".repeat(40));
    let job = summary(&[START, &format!("<Get|{add}a|{add}b"), &checkout]);
    assert_eq!(fact(&job, "commit"), None);
}
