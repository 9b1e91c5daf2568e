//! Levels, failures that are taken back, and a pass that is only inferred.

use cilog_core::Outcome::{Failure, Success, Timeout, Unknown};
use cilog_core::Summary;

use crate::support::{format, outcomes, summary};

const RULES: &str = r#"
    /// means: step start level 1
    /// means: set staged
    stage = { "stage " ~ name }
    /// means: step start level 2
    task = { "task " ~ name }
    /// means: step end level 1
    /// means: passed so far
    stage_end = { "stage over" ~ EOI }
    /// means: exit
    /// means: step failure
    broke = { "broke with " ~ exit_code ~ EOI }
    /// means: step failure allowed
    soft = { "broke softly" ~ EOI }
    /// means: tolerated
    ignored = { "ignored" ~ EOI }
    /// means: retry
    again = { "again" ~ EOI }
    /// means: reason
    /// means: outcome timeout overriding of staged
    late = { "too late" ~ EOI }
    /// means: log end
    bye = { "bye" ~ EOI }
    name = { ANY+ }
    exit_code = { signed }"#;

fn job(log: &str) -> Summary {
    let choice = "stage_end | stage | task | broke | soft | ignored | again | late | bye";
    summary(&format("SOI", choice, RULES), &log.replace("; ", "\n"))
}

#[test]
fn a_step_ends_at_the_next_of_its_level_or_of_an_outer_one() {
    let job = job("stage a; task b; x; task c; stage d; task e; stage over; x");
    let steps: Vec<_> =
        job.steps.iter().map(|step| (&*step.name, step.depth, step.last_line)).collect();
    assert_eq!(steps, [("a", 0, 4), ("b", 1, 3), ("c", 1, 4), ("d", 0, 7), ("e", 1, 7)]);
}

#[test]
fn a_pass_so_far_counts_only_in_a_whole_log_without_a_failure() {
    let verdict = |log| (job(log).outcome, job(log).outcome_stated, job(log).complete);
    assert_eq!(verdict("stage a; stage over; bye"), (Success, false, true));
    assert_eq!(verdict("stage a; stage over; stage b"), (Unknown, false, false));
    assert_eq!(
        verdict("stage a; stage over; stage b; broke with 1; stage over; bye"),
        (Failure, false, true)
    );
}

#[test]
fn a_tolerated_failure_stays_its_step_s_alone() {
    let job = job("stage a; task b; no cache; broke with 6; ignored; task c; stage over; bye");
    assert_eq!(
        (job.outcome, job.exit_code, &job.failed_step, job.causes.len()),
        (Success, None, &None, 0)
    );
    assert_eq!(outcomes(&job)[1..], [("b", Failure), ("c", Success)]);
}

#[test]
fn the_failure_after_a_tolerated_one_is_the_job_s() {
    let job = job("task b; no cache; broke with 6; ignored; task c; no heat; broke with 2");
    assert_eq!((job.failed_step.as_deref(), job.exit_code), (Some("c"), Some(2)));
    assert_eq!(job.causes[0].text, "no heat");
}

#[test]
fn tolerating_a_later_step_leaves_the_first_failure() {
    let job = job("task b; no heat; broke with 2; task c; no cache; broke with 6; ignored");
    assert_eq!(
        (job.outcome, job.failed_step.as_deref(), job.exit_code),
        (Failure, Some("b"), Some(2))
    );
    assert_eq!(job.causes.iter().map(|cause| &*cause.text).collect::<Vec<_>>(), ["no heat"]);
}

#[test]
fn a_step_that_is_retried_can_pass() {
    let job = job("stage a; task b; no route; broke with 7; again; fine; stage over; bye");
    assert_eq!((job.outcome, outcomes(&job)), (Success, vec![("a", Success), ("b", Success)]));
}

#[test]
fn an_allowed_failure_does_not_fail_the_job() {
    let job = job("stage a; task b; broke softly; stage over; bye");
    assert_eq!((job.outcome, outcomes(&job)[1]), (Success, ("b", Failure)));
}

#[test]
fn a_late_report_blames_the_step_of_its_flag() {
    let job = job("stage a; stage over; too late");
    assert_eq!((job.outcome, job.failed_step.as_deref()), (Timeout, Some("a")));
}

#[test]
fn the_failed_step_is_never_one_that_passed() {
    let rules = r#"
        /// means: step start
        begin = { "begin " ~ name }
        /// means: step failure
        broke = { "broke" ~ EOI }
        /// means: step success
        fine = { "fine" ~ EOI }
        /// means: outcome failure
        lost = { "lost" ~ EOI }
        name = { ANY+ }"#;
    let grammar = format("SOI", "begin | broke | fine | lost", rules);
    for log in ["begin a\nbroke\nfine\nlost\n", "begin a\nfatal error\nfine\nlost\n"] {
        let job = summary(&grammar, log);
        assert_eq!(
            (job.outcome, outcomes(&job), &job.failed_step),
            (Failure, vec![("a", Success)], &None),
            "{log}"
        );
    }
}
