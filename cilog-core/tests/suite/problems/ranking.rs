use cilog_core::Basis;

use super::oven::{causes, problems, summary};

#[test]
fn a_job_that_passed_has_problems_but_no_cause() {
    assert_eq!((causes("broken a:1; PASS"), problems("broken a:1; PASS")), (vec![], vec![1]));
}

#[test]
fn a_log_without_a_verdict_has_causes_only_if_it_has_errors() {
    assert_eq!(causes("text; broken a:1"), [2]);
    assert_eq!(causes("died; 100*text"), [1]);
    assert_eq!(causes("text; text"), [0; 0]);
}

#[test]
fn the_systems_own_reason_comes_first() {
    assert_eq!(causes("broken a:1; died; TIMEOUT"), [3, 1]);
}

#[test]
fn the_failed_step_counts_most() {
    assert_eq!(causes("STEP a; broken a:1; STEP b; died; EXIT; STEP c; broken c:1"), [4]);
}

#[test]
fn a_silent_failed_step_is_explained_by_what_came_before() {
    assert_eq!(causes("STEP a; broken a:1; STEP b; EXIT; STEP c; broken c:1"), [2]);
}

#[test]
fn decisive_errors_are_all_listed_and_hide_lesser_ones() {
    assert_eq!(causes("died early; broken a:1; 50*text; failed t; died late; echo; EXIT"), [2, 53]);
}

#[test]
fn a_recap_counts_only_without_its_details() {
    assert_eq!(causes("failed one; recap suite::one; recap suite::two; EXIT"), [1, 3]);
}

#[test]
fn a_nested_error_is_a_problem_but_no_cause() {
    let script = "failed t;   died inside; EXIT";
    assert_eq!((causes(script), problems(script)), (vec![1], vec![1, 2, 3]));
}

#[test]
fn the_last_cascade_counts_from_its_start() {
    assert_eq!(causes("died a; 50*text; died b; text; died c; echo; EXIT")[0], 52);
}

#[test]
fn an_error_counts_before_the_words_of_one_and_those_before_a_warning() {
    assert_eq!(causes("died; perhaps; 10W; EXIT")[0], 1);
    assert_eq!(causes("perhaps; 10W; EXIT")[0], 1);
    assert_eq!(causes("10W; text; EXIT")[0], 1);
}

#[test]
fn a_warning_is_no_problem() {
    assert_eq!(problems("10W; died"), [2]);
}

#[test]
fn last_words_count_before_an_error_that_the_job_long_outlived() {
    assert_eq!(causes("died; 200*text; the end; echo a; ; echo b; EXIT"), [202, 1]);
}

#[test]
fn an_error_before_a_success_was_survived() {
    assert_eq!(causes("died; ok; the end; EXIT"), [3]);
    assert_eq!(causes("died a; ok; died b; EXIT"), [3]);
}

#[test]
fn the_exit_line_is_the_last_resort() {
    assert_eq!(causes("STEP a; EXIT"), [2]);
}

#[test]
fn a_cause_in_another_log_is_not_guessed() {
    assert_eq!(causes("text; SEE other.log; EXIT"), [0; 0]);
}

#[test]
fn a_test_that_passes_later_is_mended() {
    assert_eq!(causes("failed a; failed b; passed a; EXIT"), [2]);
}

#[test]
fn a_pass_in_another_step_mends_nothing() {
    assert_eq!(causes("STEP a; failed t; text; EXIT; STEP b; passed t"), [2]);
}

#[test]
fn a_retry_mends_an_error_unless_it_comes_back() {
    assert_eq!(causes("died; again; the end; EXIT"), [3]);
    assert_eq!(causes("died; again; died; the end; EXIT"), [1]);
}

#[test]
fn a_retry_in_the_next_step_mends_nothing() {
    assert_eq!(causes("STEP a; died; text; EXIT; STEP b; again"), [2]);
}

#[test]
fn what_was_forgiven_is_no_cause() {
    assert_eq!(causes("broken a:1; EXIT; FORGIVE; broken b:1; EXIT"), [4]);
    assert_eq!(causes("broken a:1; EXIT; FORGIVE; broken a:1; broken b:1; EXIT"), [1, 5]);
}

#[test]
fn forgiving_earlier_steps_leaves_this_steps_errors() {
    assert_eq!(causes("STEP a; broken a:1; EXIT; STEP b; died; text; FORGIVE_EARLIER; EXIT"), [5]);
}

#[test]
fn an_error_comes_last_if_a_program_then_ended_well() {
    assert_eq!(causes("unresolved; ok; failed t; EXIT"), [3, 1]);
    assert_eq!(causes("broken a:1; ok; failed t; EXIT"), [3, 1]);
}

#[test]
fn a_program_dies_of_its_last_traceback() {
    assert_eq!(causes("died a;   at x; died b;   at y; EXIT"), [3]);
}

#[test]
fn the_error_before_a_long_clean_up_follows_the_last_words() {
    assert_eq!(causes("died; echo; 100*text; EXIT"), [102, 1]);
}

#[test]
fn a_failed_test_of_an_unknown_runner_counts_from_afar_but_below_known_tools() {
    assert_eq!(causes("trouble in a test; 100*text; ok; text; EXIT"), [1]);
    assert_eq!(causes("died; trouble in a test; EXIT"), [1, 2]);
    assert_eq!(causes("trouble in a test; broken a:1; EXIT"), [2]);
}

#[test]
fn a_cause_knows_the_rule_that_chose_it() {
    for (script, basis) in [
        ("TIMEOUT", Basis::Reason),
        ("broken a:1; EXIT", Basis::Decisive),
        ("died; EXIT", Basis::Fatal),
        ("text; EXIT", Basis::LastWords),
        ("died; 100*text", Basis::LastError),
        ("EXIT", Basis::ExitLine),
    ] {
        assert_eq!(summary(script).causes[0].basis(), Some(basis), "{script}");
    }
}

#[test]
fn one_record_can_tolerate_an_error_and_pass_a_test() {
    assert_eq!(causes("failed onward; 20*text; broken a:1; onward; broken b:1; EXIT"), [24]);
}
