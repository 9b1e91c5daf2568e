//! What a tool says of one diagnostic, through its meanings or through a typed record.

use std::time::Duration;

use super::{Diagnostic, Tool};
use crate::event::{EventKind, Finding, Tally, TestLine, Texts};
use crate::limits::Limit;
use crate::model::{TestStatus, Weight};
use crate::runtime::Cursor;
use cilog_meaning::{TestFlags, TestVerdict};

/// All that the tools have said of some diagnostics, end to end. One list spares each diagnostic its own.
#[derive(Debug, Default)]
pub(crate) struct Statements {
    pub(crate) findings: Vec<Option<Finding>>,
    pub(crate) events: Vec<Option<ReportedEvent>>,
    pub(crate) texts: Texts,
}

/// An event whose line is not known yet.
#[derive(Debug)]
pub(crate) struct ReportedEvent {
    pub(crate) kind: EventKind,
    /// An offset in its line, from the start of the diagnostic.
    pub(crate) offset: usize,
    /// For a test, the index of the finding that is its failure.
    pub(crate) failure: Option<usize>,
}

/// Takes what one [`Diagnostic`] means. The diagnostic is all the lines that its record matched.
#[derive(Debug)]
pub struct Report<'t> {
    /// The output from the start of a line on. Every line of it ends in LF.
    pub(super) text: &'t str,
    /// A bit for each rule that the line has a clue of.
    pub(super) rules: u64,
    pub(super) statements: &'t mut Statements,
    /// The index of this diagnostic's first finding.
    pub(super) first_finding: usize,
    pub(super) reading: Reading,
}

/// How a tool has fared on a line.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Reading {
    /// How many bytes it matched, if it did.
    pub(crate) length: Option<usize>,
    /// The limit at which it gave up.
    pub(crate) limit: Option<Limit>,
    /// No tool may find a problem in the lines.
    pub(crate) is_ignored: bool,
    /// The lines are not what a job dies of.
    pub(crate) is_aside: bool,
}

impl<'t> Report<'t> {
    #[doc(hidden)]
    #[inline]
    pub fn read<T: Tool>(&mut self) {
        let mut cursor = Cursor::new(self.text, ());
        if let Some(record) = cursor.record::<T::Record<'t>>(self.rules) {
            self.reading.length = self.reading.length.max(Some(cursor.pos));
            record.report(self);
        }
        self.reading.limit = self.reading.limit.or(cursor.limit);
    }

    #[inline]
    pub(super) fn add(&mut self, kind: EventKind) {
        self.statements.events.push(Some(ReportedEvent { kind, offset: 0, failure: None }));
    }

    /// The diagnostic is a problem. `tool` names the program that printed it, if that is known.
    ///
    /// It replaces any problem that was reported before, or that the grammar's meanings gave.
    pub fn problem(
        &mut self,
        tool: impl Into<Option<&'static str>>,
        weight: Weight,
    ) -> &mut Finding {
        let diagnostic_address = self.text.as_ptr().addr();
        let findings = &mut self.statements.findings;
        findings.truncate(self.first_finding);
        findings.push(None);
        findings[self.first_finding]
            .insert(Finding { diagnostic_address, ..Finding::new(tool.into(), weight) })
    }

    /// A test's result. If a problem has been reported, that is the test's failure.
    pub fn test(
        &mut self,
        tool: &'static str,
        id: &str,
        status: TestStatus,
        took: impl Into<Option<Duration>>,
    ) {
        let Statements { findings, events, texts } = self.statements;
        let test = TestLine {
            name: texts.add(id.trim()),
            package: None,
            alias: None,
            stream: None,
            took: took.into().map(|took| texts.add(&format!("{}ns", took.as_nanos()))),
            verdict: match status {
                TestStatus::Passed => TestVerdict::Passed,
                TestStatus::Failed => TestVerdict::Failed,
                TestStatus::Skipped => TestVerdict::Skipped,
                TestStatus::Flaky => TestVerdict::Flaky,
            },
            flags: TestFlags::default(),
            attempts: 1,
            depth: 0,
            program: Some(tool),
            joins: " ",
            failure: None,
        };
        let failure = (findings.len() > self.first_finding).then_some(self.first_finding);
        events.push(Some(ReportedEvent { kind: EventKind::Test(test), offset: 0, failure }));
    }

    /// A runner's own totals, which end its run. Where it states no count of `flaky` tests, `passed` includes them.
    pub fn tally(&mut self, passed: u64, failed: u64, skipped: u64, flaky: impl Into<Option<u64>>) {
        self.add(EventKind::Tally(Box::new(Tally {
            passed: Some(passed),
            failed: Some(failed),
            skipped: Some(skipped),
            flaky: flaky.into(),
            ..Tally::default()
        })));
    }

    /// A test passed, so an earlier failure of that name in the step is no cause. Unlike [`Self::test`], this counts no result.
    pub fn passed(&mut self, test: &str) {
        let name = self.statements.texts.add(test.trim());
        self.add(EventKind::TestPassed(name));
    }

    /// What failed on the last few lines is tried again, so it is no cause unless it comes back.
    pub fn retrying(&mut self) {
        self.add(EventKind::Retry);
    }

    /// The script goes on in spite of what failed on the last few lines, so that is no cause unless it comes back.
    pub fn tolerated(&mut self) {
        self.add(EventKind::Tolerated);
    }

    /// A program ended well, so it survived the errors before it that are not [`Weight::Decisive`].
    pub fn succeeded(&mut self) {
        self.add(EventKind::Success);
    }

    /// No tool may find a problem in these lines, such as those of a failure that was expected.
    pub fn ignore(&mut self) {
        self.reading.is_ignored = true;
    }
}
