//! What is recognised in a block of a job's output. The problems and the tests are both folded from these events.

use std::ops::{Index, Range, RangeInclusive};

use cilog_meaning::{FolderChange, TestFlags, TestVerdict};

use crate::limits::Limit;

use crate::model::{Category, Outcome, Weight};

/// The events of one block, in the order in which their diagnostics begin.
#[derive(Debug, Clone, Default)]
pub(crate) struct Events {
    pub(crate) list: Vec<Event>,
    pub(crate) texts: Texts,
    /// The index of its last own line that is no aside.
    pub(crate) last_message: Option<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Event {
    /// The index of its line in the block.
    pub(crate) line: usize,
    pub(crate) runner: Runner,
    pub(crate) kind: EventKind,
}

/// Who printed something: a tool, in a stream. Each runner's tests are counted apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Runner {
    /// A hash of the names that wrappers give the stream, or 0 for none.
    pub(crate) stream: u64,
    /// The tool's index in the registry.
    pub(crate) tool: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum EventKind {
    Problem(Box<Occurrence>),
    LastWords(Box<LastWords>),
    /// What failed on the last few lines is tried again.
    Retry,
    /// The script goes on in spite of what failed on the last few lines.
    Tolerated,
    /// A program ended well.
    Success,
    /// The script starts another command.
    NextCommand,
    Folder(FolderChange, Span),
    /// A test passed, in the words of a tool that gives no results.
    TestPassed(Span),
    /// A grammar gave up on this line.
    Overflow(Limit),

    /// A test runner starts.
    RunStart,
    /// The tests that follow are in this package.
    Package {
        name: Span,
        program: Option<&'static str>,
        joins: &'static str,
    },
    /// The tests since the last package were in this one.
    PackageEnd {
        name: Span,
        joins: &'static str,
    },
    /// The tests that follow, and are indented further, are in this suite.
    Suite {
        name: Span,
        depth: usize,
    },
    Test(TestLine),
    Tally(Box<Tally>),
}

/// The names that events have taken from their lines, end to end. So an event needs no memory of its own for them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Texts(String);

/// A name's place in [`Texts`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Texts {
    #[inline]
    pub(crate) fn add(&mut self, text: &str) -> Span {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        Span { start, end: self.0.len() as u32 }
    }
}

impl Index<Span> for Texts {
    type Output = str;

    #[inline]
    fn index(&self, span: Span) -> &str {
        &self.0[span.start as usize..span.end as usize]
    }
}

/// One line that names a test and says how it fared. A log often has several for one test.
#[derive(Debug, Clone)]
pub(crate) struct TestLine {
    pub(crate) name: Span,
    pub(crate) package: Option<Span>,
    /// Another name, by which other lines call the test.
    pub(crate) alias: Option<Span>,
    /// The name of the stream that has the test's own output.
    pub(crate) stream: Option<Span>,
    /// The text of its duration. Most are never read.
    pub(crate) took: Option<Span>,
    pub(crate) verdict: TestVerdict,
    pub(crate) flags: TestFlags,
    pub(crate) attempts: u32,
    /// Its indentation.
    pub(crate) depth: u32,
    /// Without one, any program could have printed the line. It then counts only if a runner's tally follows.
    pub(crate) program: Option<&'static str>,
    /// What stands between the parts of its id.
    pub(crate) joins: &'static str,
    pub(crate) failure: Option<Box<Occurrence>>,
}

/// A runner's own counts.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) program: Option<&'static str>,
    /// Whether it counts only the current package.
    pub(crate) is_part: bool,
    pub(crate) passed: Option<u64>,
    pub(crate) failed: Option<u64>,
    pub(crate) skipped: Option<u64>,
    pub(crate) flaky: Option<u64>,
    pub(crate) total: Option<u64>,
}

/// One place where a problem is printed. Its lines are indexes in the block.
#[derive(Debug, Clone)]
pub(crate) struct Occurrence {
    pub(crate) finding: Finding,
    pub(crate) source: Source,
    /// The lines of the diagnostic.
    pub(crate) lines: RangeInclusive<usize>,
    /// Whether it is inside another tool's diagnostic.
    pub(crate) is_nested: bool,
    pub(crate) excerpt: Excerpt,
}

/// Who says that something is a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Tool,
    /// The CI system marks the line as an error.
    Mark,
    /// The CI system gives the line as its reason.
    Reason,
    /// The CI system reports an exit.
    Exit,
}

/// The lines that show a problem, as indexes in the block.
#[derive(Debug, Clone)]
pub(crate) struct Excerpt {
    pub(crate) lines: RangeInclusive<usize>,
    pub(crate) key: KeyLine,
}

/// The one line that says most of a problem.
#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyLine {
    pub(crate) line: usize,
    pub(crate) prefix: LinePrefix,
    /// Where the error is in a very long line, counted from the end of the prefix. Else it is 0.
    pub(crate) column: usize,
}

/// What wrappers have put before a line.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct LinePrefix {
    pub(crate) length: u32,
    /// The start and the end of the name that the innermost gives its stream. They are equal if none does.
    pub(crate) name: (u16, u16),
}

impl LinePrefix {
    pub(crate) fn stream_name(self, line: &str) -> Option<&str> {
        line.get(self.name.0.into()..self.name.1.into()).filter(|name| !name.is_empty())
    }
}

/// What a job printed last before a step's end, an exit line or an echo. That may be all that explains a failure.
#[derive(Debug, Clone)]
pub(crate) struct LastWords {
    pub(crate) excerpt: Excerpt,
    /// The index of the line just before that ending.
    pub(crate) until: usize,
    /// The index of the key line, or of an earlier one if the key line is only an aside such as "Cleaning up".
    /// It is `None` if that line is in an earlier block.
    pub(crate) last_message: Option<usize>,
}

/// A problem that is being reported. Its key line is its first unless [`Self::key`] says otherwise.
#[derive(Debug, Clone)]
pub struct Finding {
    pub(crate) program: Option<&'static str>,
    pub(crate) weight: Weight,
    pub(crate) test: Option<String>,
    pub(crate) file: Option<String>,
    /// Whether the file is named without its folder.
    pub(crate) has_bare_file: bool,
    pub(crate) file_line: Option<u64>,
    pub(crate) column: Option<u64>,
    pub(crate) code: Option<String>,
    pub(crate) category: Option<Category>,
    pub(crate) outcome: Option<Outcome>,
    /// An offset in the key line, from the start of the diagnostic.
    pub(crate) key_offset: Option<usize>,
    /// Its own part of the diagnostic, which counts if that has several problems.
    pub(crate) span: Option<Range<usize>>,
    /// Where the diagnostic is in memory. A record's field knows its offset only by that.
    pub(crate) diagnostic_address: usize,
}

impl Finding {
    pub(crate) fn new(program: Option<&'static str>, weight: Weight) -> Self {
        Self {
            program,
            weight,
            test: None,
            file: None,
            has_bare_file: false,
            file_line: None,
            column: None,
            code: None,
            category: None,
            outcome: None,
            key_offset: None,
            span: None,
            diagnostic_address: 0,
        }
    }

    /// Makes the line that `text`, a field of the record, begins on the key line.
    pub fn key<'t>(&mut self, text: impl Into<Option<&'t str>>) -> &mut Self {
        if let Some(text) = text.into() {
            self.key_offset = text.as_ptr().addr().checked_sub(self.diagnostic_address);
        }
        self
    }

    /// Names the test that failed.
    pub fn test<'t>(&mut self, name: impl Into<Option<&'t str>>) -> &mut Self {
        self.test = name.into().map(|name| name.trim().to_owned());
        self
    }

    /// Names the source file, and the line in it.
    pub fn at<'t>(
        &mut self,
        file: impl Into<Option<&'t str>>,
        line: impl Into<Option<u64>>,
    ) -> &mut Self {
        self.file = file.into().map(|file| file.trim().to_owned());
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
        self.code = code.into().map(|code| code.trim().to_owned());
        self
    }

    /// Says what kind of trouble it is.
    pub fn category(&mut self, category: impl Into<Option<Category>>) -> &mut Self {
        self.category = category.into();
        self
    }

    /// A failed job whose first cause this is has this outcome. One that is no failure changes nothing.
    pub fn outcome(&mut self, outcome: Outcome) -> &mut Self {
        self.outcome = Some(outcome).filter(|outcome| outcome.is_failed());
        self
    }
}
