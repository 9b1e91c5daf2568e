//! The output of `gh`, copies of the web page, and logs that PowerShell has saved.

use cilog_core::{Format, Outcome, Registry, Summary};
use cilog_gha::{Gha, GhaCli, GhaWeb};

const EXIT_2: &str = "##[error]Process completed with exit code 2.";

fn registry() -> Registry {
    Registry::new().with::<Gha>().with::<GhaCli>().with::<GhaWeb>()
}

/// `|` stands for a tab, and `@ ` for a stamp.
fn log(lines: &[&str]) -> String {
    lines.join("\n").replace('|', "\t").replace("@ ", "2025-01-02T03:04:05.0000000Z ")
}

fn jobs(lines: &[&str]) -> Vec<Summary> {
    registry().summarize(log(lines).as_bytes())
}

fn steps(job: &Summary) -> Vec<&str> {
    job.steps.iter().map(|step| step.name.as_str()).collect()
}

#[test]
fn each_job_is_a_part_wherever_chunks_end() {
    let exit = format!("unit|Test|@ {EXIT_2}");
    let lines = ["A title", "unit|Test|@ a", "unit|Test|b", &exit, "unit 2|Test|@ c", "x|y|z"];
    let whole = jobs(&lines);
    let seen: Vec<_> = whole.iter().map(|it| (it.part, it.job.as_deref(), it.exit_code)).collect();
    assert_eq!(seen, [(0, Some("unit"), Some(2)), (1, Some("unit 2"), None)]);
    assert_eq!(whole[1].steps[0].first_line, 5);

    let (registry, text) = (registry(), log(&lines));
    for size in 1..text.len() {
        let mut summarizer = registry.summarizer_for(registry.detect(text.as_bytes()));
        for chunk in text.as_bytes().chunks(size) {
            summarizer.push(chunk);
        }
        assert_eq!(summarizer.finish(), whole, "chunks of {size}");
    }
}

#[test]
fn columns_name_the_steps_and_headers_stand_in_for_unknown_ones() {
    let exit = format!("j|Test|@ {EXIT_2}");
    let named =
        &jobs(&["j|Build|@ ##[group]Run make", "j|Test|@ ##[group]Run make check", &exit])[0];
    assert_eq!((steps(named), named.failed_step.as_deref()), (vec!["Build", "Test"], Some("Test")));
    assert_eq!(steps(&jobs(&["j|UNKNOWN STEP|@ ##[group]Run make"])[0]), ["Run make"]);
}

#[test]
fn unstamped_lines_continue_an_error() {
    let job = &jobs(&["j|Lint|@ ##[error]2 faults:", "j|Lint|", "j|Lint", "j|Lint|a|b"])[0];
    assert_eq!(job.problems[0].excerpt, ["2 faults:", "", "", "a\tb"]);
    assert_eq!((job.outcome, job.failed_step.as_deref()), (Outcome::Failure, Some("Lint")));
}

#[test]
fn unstamped_lines_of_a_header_are_not_messages() {
    let forged = format!("j|Lint|{EXIT_2}");
    let job = &jobs(&["j|Lint|@ ##[group]Run example/lint@v1", "j|Lint|@   text: a", &forged])[0];
    assert_eq!((job.outcome, job.problems.len()), (Outcome::Unknown, 0));
}

#[test]
fn a_misread_bom_is_skipped() {
    let time = |text: &str| GhaCli::entries(text).next().unwrap().time();
    let clean = time(&log(&["j|s|@ a"]));
    assert!(clean.is_some());
    for bom in ["ï»¿", "∩╗┐", "п»ї", "・ｿ", "???"] {
        assert_eq!(time(&log(&[&format!("j|s|{bom}@ a")])), clean);
        let job = &jobs(&[&format!("{bom}@ {EXIT_2}")])[0];
        assert_eq!((job.format.as_str(), job.exit_code), ("gha", Some(2)));
    }
    assert_eq!(time("j\ts\t锘?025-01-02T03:04:05.0000000Z a"), clean);
}

#[test]
fn the_page_states_name_result_and_durations() {
    let job =
        &jobs(&["docs", "succeeded yesterday in 1m 5s", "1m 2s", "Run make", "Run it again"])[0];
    assert_eq!(
        (job.job.as_deref(), job.outcome, job.outcome_stated),
        (Some("docs"), Outcome::Success, true)
    );
    assert_eq!((steps(job), job.steps[0].seconds), (vec!["Run make"], Some(62.0)));
}

#[test]
fn one_copied_step_gives_its_failure() {
    let job =
        &jobs(&["Run make", "Error: no rule", "Error: Process completed with exit code 2."])[0];
    assert_eq!((job.exit_code, job.failed_step.as_deref()), (Some(2), Some("Run make")));
    let cancelled =
        &jobs(&["Run make", "  shell: sh {0}", "Error: The operation was canceled."])[0];
    assert_eq!(cancelled.outcome, Outcome::Cancelled);
}

#[test]
fn a_bare_error_line_is_not_a_web_copy() {
    assert_eq!(jobs(&["Error: no such file", "Run make"])[0].format, "plain");
}
