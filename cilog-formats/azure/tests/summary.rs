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
