//! Errors of programs that have no grammar of their own.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "fallback", grammar = "tools-fallback.pest", record = Fallback, fallback)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-fallback.pest")]
pub(crate) enum Fallback {
    Labelled,
}

impl Diagnostic for Fallback {
    fn report(&self, report: &mut Report<'_>) {
        report.problem(None, Weight::Likely);
    }
}
