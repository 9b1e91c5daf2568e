//! One file gives the same summaries, loaded or compiled.

use cilog_core::{Category, Format, Outcome, Record, Registry, Summary, Tool};
use cilog_load::Grammars;

#[derive(Format)]
#[cilog(grammar = "kiln.pest", record = Line)]
struct Kiln;

#[derive(Record)]
#[cilog(grammar = "kiln.pest")]
struct Line;

#[derive(Tool)]
#[cilog(grammar = "house.pest")]
struct House;

fn summary(output: &str, exit: &str, verdict: &str) -> Summary {
    let log = format!(
        "2025-03-04T10:00:00Z | Kiln build 812 of 4f2a9c1
2025-03-04T10:00:01Z | step lint started
2025-03-04T10:00:02Z | {output}
2025-03-04T10:00:04Z | step lint ended in 3s{exit}
2025-03-04T10:00:04Z | verdict: {verdict}\n"
    );
    let loaded = Grammars::read(["grammars/kiln.pest", "grammars/house.pest"])
        .unwrap()
        .add_to(Registry::new());
    let compiled = Registry::new().with::<Kiln>().with_tool::<House>();
    let mut jobs = loaded.summarize(log.as_bytes());
    assert_eq!(jobs, compiled.summarize(log.as_bytes()));
    jobs.remove(0)
}

#[test]
fn a_flaw_has_its_tool_code_and_place() {
    let job = summary("glaze flaw G7 in cup.glz:3: too thin", " (exit 2)", "FAILED");
    assert_eq!((&*job.format, job.outcome, job.outcome_stated), ("kiln", Outcome::Failure, true));
    assert_eq!((job.failed_step.as_deref(), job.exit_code), (Some("lint"), Some(2)));
    assert_eq!((job.steps[0].seconds, job.facts.len(), job.complete), (Some(3.0), 2, true));
    let cause = &job.causes[0];
    assert_eq!((cause.tool.as_deref(), cause.code.as_deref()), (Some("glaze"), Some("G7")));
    assert_eq!((cause.file.as_deref(), cause.file_line), (Some("cup.glz"), Some(3)));
    assert_eq!(cause.category, Some(Category::Lint));
}

#[test]
fn a_cause_gives_its_outcome_only_to_a_failed_job() {
    let line = "sorry, the lease on the build host was lost just now";
    let job = summary(line, " (exit 1)", "FAILED");
    assert_eq!((job.outcome, job.outcome_stated), (Outcome::Infra, false));
    assert_eq!(job.causes[0].tool.as_deref(), Some("house"));
    assert_eq!(summary(line, "", "PASSED").outcome, Outcome::Success);
}
