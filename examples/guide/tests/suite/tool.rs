use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(grammar = "glaze.pest")]
struct Glaze;

#[derive(Tool)]
#[cilog(grammar = "glaze.pest", record = Flaw)]
struct LenientGlaze;

#[derive(Record)]
#[cilog(grammar = "glaze.pest")]
struct Flaw<'a> {
    file: &'a str,
}

impl Diagnostic for Flaw<'_> {
    fn report(&self, report: &mut Report<'_>) {
        if self.file.starts_with("cup") {
            report.problem("glaze", Weight::Warning);
        }
    }
}

#[test]
fn a_flaw_is_the_cause() {
    let registry = cilog_formats::registry().with_tool::<Glaze>();
    let job = registry.summarize(include_bytes!("../../glaze.log")).remove(0);
    let cause = &job.causes[0];
    assert_eq!((cause.first_line, cause.last_line), (2, 3));
    assert_eq!((cause.file.as_deref(), cause.file_line), (Some("cup.glz"), Some(3)));
}

#[test]
fn rust_replaces_the_problem_that_the_meanings_gave() {
    let registry = cilog_formats::registry().with_tool::<LenientGlaze>();
    let job = registry.summarize(include_bytes!("../../glaze.log")).remove(0);
    assert!(job.problems.iter().all(|problem| problem.line != 2));
}
