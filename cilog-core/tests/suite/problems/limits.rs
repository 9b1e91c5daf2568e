use cilog_core::limits::{CAUSES, Limit, PROBLEMS, REPEATS};

use super::oven::{causes, lines, registry, summary};

fn errors(kind: &str, count: usize) -> String {
    (0..count).map(|number| format!("{kind} f{number}x:1\n")).collect()
}

#[test]
fn a_million_errors_stay_bounded_and_the_failed_steps_cause_is_found() {
    let log =
        format!("STEP a\n{}STEP b\n{}EXIT\n", errors("broken", 999_000), errors("failed", 1_000));
    let job = registry().summarize(log.as_bytes()).remove(0);
    assert_eq!(job.problems.len(), PROBLEMS);
    assert_eq!((job.overflows[0].limit, job.overflows[0].line), (Limit::Problems, PROBLEMS + 2));
    assert_eq!(job.causes[0].line, 999_003);
    assert!(job.causes.len() <= CAUSES);
}

#[test]
fn errors_after_the_failed_step_do_not_push_out_its_cause() {
    for kind in ["broken", "died"] {
        let noise = errors(kind, 2 * PROBLEMS);
        let log = format!("STEP a\n{noise}STEP b\n{kind} x:1\ntext\nEXIT\nSTEP c\n{noise}");
        let job = registry().summarize(log.as_bytes()).remove(0);
        assert_eq!(lines(&job.causes), [2 * PROBLEMS + 3], "{kind}");
    }
}

#[test]
fn repeats_are_bounded() {
    assert_eq!(summary("5000*died").problems[0].repeats.len(), REPEATS);
}

#[test]
fn a_diagnostic_is_the_same_wherever_a_batch_ends() {
    for before in (1_540..1_600).chain(1_960..2_000).chain(3_060..3_100) {
        let script = format!("{before}*text; failed t; 20*  frame;   key; 600*text; EXIT");
        let cause = summary(&script).causes.remove(0);
        assert_eq!(
            (cause.line - before, cause.first_line - before, cause.excerpt.len()),
            (22, 8, 15)
        );
    }
}

#[test]
fn last_words_are_the_same_wherever_a_batch_ends() {
    for before in 1_570..1_590 {
        assert_eq!(
            causes(&format!("STEP a; {before}*text; 5*; echo; EXIT; STEP b; 600*text")),
            [before + 1]
        );
    }
}
