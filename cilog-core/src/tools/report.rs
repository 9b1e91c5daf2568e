//! What a tool's record can tell.

use super::Diagnostic;
use crate::limits::kept;
use crate::model::Weight;
use crate::record::Record;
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
    pub(crate) file_line: Option<u64>,
}

impl Finding {
    pub(crate) fn new(tool: Option<&'static str>, weight: Weight) -> Self {
        Self { tool, weight, key: None, test: None, file: None, file_line: None }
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
}

/// What a record tells, other than a problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Signal {
    Passed(String),
    Retrying,
    Tolerated,
    Succeeded,
    Ignore,
}

/// Takes what one [`Diagnostic`] means. The diagnostic is all the lines that its record matched.
#[derive(Debug)]
pub struct Report<'t> {
    /// The output from the start of a line on. Every line of it ends in LF.
    text: &'t str,
    /// The rules that the line has a clue of.
    rules: u64,
    /// How much of the text the record matched.
    pub(crate) matched: Option<usize>,
    pub(crate) finding: Option<Finding>,
    pub(crate) signals: Vec<Signal>,
}

impl<'t> Report<'t> {
    pub(crate) fn new(text: &'t str, rules: u64) -> Self {
        Self { text, rules, matched: None, finding: None, signals: Vec::new() }
    }

    #[doc(hidden)]
    #[inline]
    pub fn read<R: Record<'t> + Diagnostic>(&mut self) {
        let mut cursor = Cursor::new(self.text, ());
        if let Some(record) = cursor.record::<R>(self.rules) {
            self.matched = Some(cursor.pos);
            record.report(self);
        }
    }

    /// The diagnostic is a problem. `tool` names the program that printed it, if that is known.
    pub fn problem(
        &mut self,
        tool: impl Into<Option<&'static str>>,
        weight: Weight,
    ) -> &mut Finding {
        self.finding.insert(Finding::new(tool.into(), weight))
    }

    /// A test passed, so an earlier failure of that name in the step is no cause.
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
