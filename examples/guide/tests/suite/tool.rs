//! Teaches cilog the errors of Glaze, a made-up linter.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "glaze", grammar = "glaze.pest", record = Glaze)]
struct GlazeTool;

#[derive(Record)]
#[cilog(grammar = "glaze.pest")]
enum Glaze<'a> {
    Flaw { file: &'a str, file_line: u64 },
    GaveUp,
}

impl Diagnostic for Glaze<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::Flaw { file, file_line } => {
                report.problem("glaze", Weight::Decisive).at(file, file_line)
            }
            Self::GaveUp => report.problem("glaze", Weight::Echo),
        };
    }
}

#[test]
fn a_flaw_is_the_cause() {
    let registry = cilog_formats::registry().with_tool::<GlazeTool>();
    let job = registry.summarize(include_bytes!("../../glaze.log")).remove(0);
    let cause = &job.causes[0];
    assert_eq!((cause.first_line, cause.last_line), (2, 3));
    assert_eq!((cause.file.as_deref(), cause.file_line), (Some("cup.glz"), Some(3)));
}
