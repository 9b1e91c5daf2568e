//! What a tool's record can tell.

use std::ops::Range;
use std::time::Duration;

use super::{Diagnostic, Mention, Signal, Tally, Tool};
use crate::limits::{Limit, kept};
use crate::meaning::{Manner, Verdict};
use crate::model::{Category, Outcome, TestStatus, Weight};
use crate::runtime::Cursor;

/// A problem that is being reported. Its key line is its first unless [`Self::key`] says otherwise.
#[derive(Debug, Clone)]
pub struct Finding {
    pub(crate) tool: Option<&'static str>,
    pub(crate) weight: Weight,
    /// An address within the key line.
    pub(crate) key: Option<usize>,
    pub(crate) test: Option<String>,
    pub(crate) file: Option<String>,
    /// Whether the file is named without its folder.
    pub(crate) has_bare_file: bool,
    pub(crate) file_line: Option<u64>,
    pub(crate) column: Option<u64>,
    pub(crate) code: Option<String>,
    pub(crate) category: Option<Category>,
    pub(crate) outcome: Option<Outcome>,
    /// The addresses of its own part of a diagnostic, which count if that has several problems.
    pub(crate) span: Option<Range<usize>>,
}

impl Finding {
    pub(crate) fn new(tool: Option<&'static str>, weight: Weight) -> Self {
        Self {
            tool,
            weight,
            key: None,
            test: None,
            file: None,
            has_bare_file: false,
            file_line: None,
            column: None,
            code: None,
            category: None,
            outcome: None,
            span: None,
        }
    }

    /// Makes the line that `text`, a field of the record, begins on the key line.
    pub fn key<'t>(&mut self, text: impl Into<Option<&'t str>>) -> &mut Self {
        self.key = text.into().map(|text| text.as_ptr().addr()).or(self.key);
        self
    }

    /// Names the test that failed.
    pub fn test<'t>(&mut self, name: impl Into<Option<&'t str>>) -> &mut Self {
        self.test = name.into().map(|name| kept(name.trim()));
        self
    }

    /// Names the source file, and the line in it.
    pub fn at<'t>(
        &mut self,
        file: impl Into<Option<&'t str>>,
        line: impl Into<Option<u64>>,
    ) -> &mut Self {
        self.file = file.into().map(|file| kept(file.trim()));
        self.file_line = line.into();
        self
    }

    /// Names the column of that line.
    pub fn column(&mut self, column: impl Into<Option<u64>>) -> &mut Self {
        self.column = column.into();
        self
    }

    /// Gives the tool's own code for the problem.
    pub fn code<'t>(&mut self, code: impl Into<Option<&'t str>>) -> &mut Self {
        self.code = code.into().map(|code| kept(code.trim()));
        self
    }

    /// Says what kind of trouble it is.
    pub fn category(&mut self, category: impl Into<Option<Category>>) -> &mut Self {
        self.category = category.into();
        self
    }

    /// A failed job whose first cause this is has this outcome. One that is no failure changes nothing.
    pub fn outcome(&mut self, outcome: Outcome) -> &mut Self {
        self.outcome = Some(outcome).filter(|it| it.is_failed());
        self
    }
}

/// Takes what one [`Diagnostic`] means. The diagnostic is all the lines that its record matched.
#[derive(Debug)]
pub struct Report<'t> {
    /// The output from the start of a line on. Every line of it ends in LF.
    pub(super) text: &'t str,
    /// The number of that line.
    line: usize,
    /// The rules that the line has a clue of.
    rules: u64,
    /// How much of the text the record matched, or the limit that kept it from matching.
    pub(crate) matched: Option<usize>,
    pub(crate) limit: Option<Limit>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) signals: Vec<Signal<'t>>,
}

impl<'t> Report<'t> {
    pub(crate) fn new(
        text: &'t str,
        line: usize,
        rules: u64,
        scanned: Result<usize, Option<Limit>>,
    ) -> Self {
        let (findings, signals) = (Vec::new(), Vec::new());
        Self {
            text,
            line,
            rules,
            matched: scanned.ok(),
            limit: scanned.err().flatten(),
            findings,
            signals,
        }
    }

    /// The line's number, and the output from there on.
    #[doc(hidden)]
    pub fn output(&self) -> (usize, &'t str) {
        (self.line, self.text)
    }

    #[doc(hidden)]
    #[inline]
    pub fn read<T: Tool>(&mut self) {
        let mut cursor = Cursor::new(self.text, ());
        if let Some(record) = cursor.record::<T::Record<'t>>(self.rules) {
            self.matched = self.matched.max(Some(cursor.pos));
            record.report(self);
        }
        self.limit = self.limit.or(cursor.limit);
    }

    /// The diagnostic is a problem. `tool` names the program that printed it, if that is known.
    ///
    /// It replaces any problem that was reported before, or that the grammar's meanings gave.
    pub fn problem(
        &mut self,
        tool: impl Into<Option<&'static str>>,
        weight: Weight,
    ) -> &mut Finding {
        self.findings = vec![Finding::new(tool.into(), weight)];
        &mut self.findings[0]
    }

    /// A test's result. If a problem has been reported, that is the test's failure.
    pub fn test(
        &mut self,
        tool: &'static str,
        id: &str,
        status: TestStatus,
        took: impl Into<Option<Duration>>,
    ) {
        let verdict = match status {
            TestStatus::Passed => Verdict::Passed,
            TestStatus::Failed => Verdict::Failed,
            TestStatus::Skipped => Verdict::Skipped,
            TestStatus::Flaky => Verdict::Flaky,
        };
        self.signals.push(Signal::Test(Mention {
            name: id.trim().to_owned().into(),
            package: None,
            verdict,
            manner: Manner::default(),
            took: took.into(),
            attempts: 1,
            at: self.text.as_ptr().addr(),
            depth: 0,
            tool: Some(tool),
            joins: " ",
            problem: (!self.findings.is_empty()).then_some(0),
        }));
    }

    /// A runner's own totals, which end its run. Where it states no count of `flaky` tests, `passed` includes them.
    pub fn tally(&mut self, passed: u64, failed: u64, skipped: u64, flaky: impl Into<Option<u64>>) {
        let [passed, failed, skipped] = [passed, failed, skipped].map(Some);
        self.signals.push(Signal::Tally(Tally {
            passed,
            failed,
            skipped,
            flaky: flaky.into(),
            ..Tally::default()
        }));
    }

    /// A test passed, so an earlier failure of that name in the step is no cause. Unlike [`Self::test`], this counts no result.
    pub fn passed(&mut self, test: &str) {
        self.signals.push(Signal::Passed(test.trim().to_owned()));
    }

    /// What failed on the last few lines is tried again, so it is no cause unless it comes back.
    pub fn retrying(&mut self) {
        self.signals.push(Signal::Retrying);
    }

    /// The script goes on in spite of what failed on the last few lines, so that is no cause unless it comes back.
    pub fn tolerated(&mut self) {
        self.signals.push(Signal::Tolerated);
    }

    /// A program ended well, so it survived the errors before it that are not [`Weight::Decisive`].
    pub fn succeeded(&mut self) {
        self.signals.push(Signal::Succeeded);
    }

    /// No tool may find a problem in these lines, such as those of a failure that was expected.
    pub fn ignore(&mut self) {
        self.signals.push(Signal::Ignore);
    }
}
