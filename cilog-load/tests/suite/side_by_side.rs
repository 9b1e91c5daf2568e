//! Steps and jobs whose lines are mixed.

use cilog_core::Outcome::{Failure, Success};
use cilog_core::limits::PARALLEL_JOBS;

use crate::support::{format, outcomes, summaries};

fn grammar(capture: &str) -> String {
    let rules = format!(
        r#"/// as: {capture}
        lane = {{ ASCII_ALPHANUMERIC+ }}
        /// means: step start
        begin = {{ "begin " ~ name }}
        /// means: step end
        end = {{ "end " ~ exit_code ~ EOI }}
        /// means: outcome success
        good = {{ "good" ~ EOI }}
        name = {{ ANY+ }}
        exit_code = {{ signed }}"#
    );
    format(r#"("[" ~ lane ~ "] ")?"#, "begin | end | good", &rules)
}

const LOG: &str = "[a] begin lint\n[b] begin test\n[a] too thin\n[b] warm enough\n[a] end 3\n[b] end 0\n[b] good\n";

#[test]
fn a_stream_has_its_own_steps_and_its_own_last_words() {
    let job = summaries(&grammar("stream"), LOG.trim_end_matches("[b] good\n")).remove(0);
    assert_eq!(outcomes(&job), [("lint", Failure), ("test", Success)]);
    assert_eq!(job.steps.iter().map(|step| step.depth).collect::<Vec<_>>(), [0, 0]);
    assert_eq!((job.failed_step.as_deref(), &*job.causes[0].text), (Some("lint"), "too thin"));
}

#[test]
fn each_job_gets_a_summary_with_the_log_s_own_line_numbers() {
    let jobs = summaries(&grammar("job"), LOG);
    let found: Vec<_> =
        jobs.iter().map(|job| (job.job.as_deref(), job.part, job.outcome, job.exit_code)).collect();
    assert_eq!(found, [(Some("a"), 0, Failure, Some(3)), (Some("b"), 1, Success, None)]);
    assert_eq!((jobs[0].causes[0].line, &*jobs[0].causes[0].text), (3, "too thin"));
    assert!(!jobs[0].causes[0].excerpt.concat().contains("warm"));
}

#[test]
fn jobs_past_the_limit_are_reported() {
    let log: String = (0..=PARALLEL_JOBS).map(|number| format!("[j{number}] good\n")).collect();
    let jobs = summaries(&grammar("job"), &log);
    assert_eq!((jobs.len(), jobs[0].overflows.len()), (PARALLEL_JOBS, 1));
}
