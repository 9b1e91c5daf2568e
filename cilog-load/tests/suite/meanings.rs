//! What each meaning tells.

use cilog_core::{Outcome, Registry, Summary, Weight};
use cilog_load::Grammars;

fn summary(grammar: &str, log: &str) -> Summary {
    let registry = Grammars::from_text("g.pest", grammar).unwrap().add_to(Registry::new());
    registry.summarize(log.as_bytes()).remove(0)
}

const FORMAT: &str = r#"// format: f
    // include: <common>
    line = { "> " ~ (job | begin | end | skip | good | bad | error | text) }
    /// means: job
    job = { "nightly" ~ EOI }
    /// means: step start
    begin = { "begin " ~ name ~ EOI }
    /// means: step end
    end = { "end" ~ (" " ~ name)? ~ (" " ~ exit_code)? ~ (", " ~ skip)? ~ EOI }
    /// means: step skipped
    skip = { "skip" ~ EOI }
    /// means: outcome success
    good = { "good" ~ EOI }
    /// means: outcome timeout
    bad = { "late" ~ EOI }
    /// means: error
    error = { "!" ~ ANY* }
    /// means: output
    text = { ANY* }
    name = { ASCII_ALPHA+ }
    exit_code = { signed }"#;

#[test]
fn steps_nest_and_end_by_name_or_innermost() {
    let log = "> nightly\n> begin a\n> begin b\n> soon\n> end, skip\n> begin c\n> !hot\n> end c 3\n> end a\n";
    let job = summary(FORMAT, log);
    let steps: Vec<_> = job.steps.iter().map(|it| (&*it.name, it.depth, it.last_line)).collect();
    assert_eq!(steps, [("a", 0, 9), ("b", 1, 5), ("c", 1, 8)]);
    assert_eq!((job.steps[1].outcome, job.failed_step.as_deref()), (Outcome::Skipped, Some("c")));
    assert_eq!(
        (job.job.as_deref(), job.exit_code, job.complete),
        (Some("nightly"), Some(3), false)
    );
    assert_eq!(job.causes[0].text, "!hot");
}

#[test]
fn the_first_outcome_that_is_no_success_stands() {
    let job = summary(FORMAT, "> good\n> late\n> good\n");
    assert_eq!((job.outcome, job.outcome_line, job.complete), (Outcome::Timeout, Some(2), true));
}

const TOOL: &str = r#"// tool: t
    // include: <common>
    t = { stack | again }
    /// means: problem likely
    stack = { "stack:\n" ~ (" at " ~ frame ~ "\n")+ ~ fatal? }
    /// as: file last
    frame = { non_blank }
    /// as: key
    /// means: problem decisive
    fatal = { "fatal" }
    /// means: retry
    again = { "once more" }"#;

#[test]
fn the_last_capture_can_count_and_an_inner_problem_refines_the_outer() {
    let job = summary(TOOL, "stack:\n at a\n at b\nfatal\n");
    let [problem] = &job.problems[..] else { panic!("{:?}", job.problems) };
    assert_eq!((problem.line, problem.file.as_deref()), (4, Some("b")));
    assert_eq!(problem.weight, Some(Weight::Decisive));
}

#[test]
fn what_is_retried_is_no_cause() {
    assert_eq!(summary(TOOL, "stack:\n at a\n").causes.len(), 1);
    assert_eq!(summary(TOOL, "stack:\n at a\nonce more\n").causes, []);
}
