//! What a tool's record can tell.

use super::Diagnostic;
use crate::Record;
use crate::engine::{Body, Cursor, Shape};

/// How well a problem explains a failure, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Weight {
    /// It fails a build wherever it is printed: a compile error, or a failed test with its details.
    Decisive,
    /// It names a failed test or file, whose details are usually elsewhere.
    Recap,
    /// Programs print it when they die, but also survive it: a traceback, a missing file, a network error.
    Likely,
    /// It only has the words of an error.
    Possible,
    /// It only says that something before it failed, as a build driver does.
    Echo,
    /// It is no error, and so not among the problems, but some builds fail on it: a lint, a diff.
    Warning,
}

/// A problem that is being reported. Its key line is its first unless [`Self::key`] says otherwise.
#[derive(Debug, Clone)]
pub struct Finding {
    pub(super) tool: Option<&'static str>,
    pub(super) weight: Weight,
    /// An address within the key line.
    pub(super) key: Option<usize>,
    pub(super) test: Option<String>,
    pub(super) file: Option<String>,
    pub(super) file_line: Option<u64>,
}

impl Finding {
    pub(super) fn new(tool: Option<&'static str>, weight: Weight) -> Self {
        Self { tool, weight, key: None, test: None, file: None, file_line: None }
    }

    /// Makes the line that `text`, a field of the record, begins on the key line.
    pub fn key<'t>(&mut self, text: impl Into<Option<&'t str>>) -> &mut Self {
        self.key = text.into().map(|text| text.as_ptr().addr()).or(self.key);
        self
    }

    /// Names the test that failed.
    pub fn test<'t>(&mut self, name: impl Into<Option<&'t str>>) -> &mut Self {
        self.test = name.into().map(|name| crate::summary::kept(name.trim()));
        self
    }

    /// Names the source file, and the line in it.
    pub fn at<'t>(
        &mut self,
        file: impl Into<Option<&'t str>>,
        line: impl Into<Option<u64>>,
    ) -> &mut Self {
        self.file = file.into().map(|file| crate::summary::kept(file.trim()));
        self.file_line = line.into();
        self
    }
}

/// What a record tells, other than a problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Signal {
    Passed(String),
    Retrying,
    Succeeded,
    Ignore,
}

/// Takes what one [`Diagnostic`] means. The diagnostic is all the lines that its record matched.
#[derive(Debug)]
pub struct Report<'t> {
    /// The output from the start of a line on. Every line of it ends in LF.
    text: &'t str,
    /// The rules that the line has a clue of.
    leads: u64,
    wants_passes: bool,
    /// How much of the text the record matched.
    pub(super) matched: Option<usize>,
    pub(super) finding: Option<Finding>,
    pub(super) signal: Option<Signal>,
}

impl<'t> Report<'t> {
    pub(super) fn new(text: &'t str, leads: u64, wants_passes: bool) -> Self {
        Self { text, leads, wants_passes, matched: None, finding: None, signal: None }
    }

    #[doc(hidden)]
    #[inline]
    pub fn read<R: Record<'t> + Diagnostic>(&mut self) {
        let mut cursor = Cursor::new(self.text, ());
        if matches!(R::SHAPE, Shape::Record(record) if !matches!(record.body, Body::Struct(_))) {
            cursor.leads = self.leads;
        }
        if let Some(record) = cursor.record::<R>() {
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

    /// A test passed. An earlier failure of that name was mended by a retry.
    pub fn passed(&mut self, test: &str) {
        if self.wants_passes {
            self.signal = Some(Signal::Passed(test.trim().to_owned()));
        }
    }

    /// What failed on the last few lines is tried again, so it is no cause unless it comes back.
    pub fn retrying(&mut self) {
        self.signal = Some(Signal::Retrying);
    }

    /// A program ended well, so it survived the errors before it that are not [`Weight::Decisive`].
    pub fn succeeded(&mut self) {
        self.signal = Some(Signal::Succeeded);
    }

    /// No tool may find a problem in these lines, such as those of a failure that was expected.
    pub fn ignore(&mut self) {
        self.signal = Some(Signal::Ignore);
    }
}
