//! What the tools and the CI system's marks tell of a job's output, in the order of its lines.

use super::excerpt::Excerpt;
use crate::limits::Limit;
use crate::meaning::FolderChange;
use crate::test_runs::{RunEvent, Runner};
use crate::tools::Finding;

#[derive(Debug)]
pub(super) enum Event<'w> {
    Problem(Occurrence<'w>),
    /// What the job printed last up to the line `until`, which an echo, an exit line or a step's end follows.
    LastWords {
        excerpt: Excerpt<'w>,
        until: usize,
        /// The last line so far that is no aside.
        said: usize,
    },
    /// A step has started or ended.
    Segment(u32),
    /// A test passed, in the words of a tool that gives no results.
    TestPassed(String),
    Run(Runner, RunEvent<'w>),
    Folder(FolderChange, &'w str),
    Retry {
        line: usize,
    },
    /// The script goes on in spite of a failure, without trying again.
    Tolerated {
        line: usize,
    },
    /// A grammar gave up on the text from this line on.
    Overflow {
        line: usize,
        limit: Limit,
    },
    /// A program ended well.
    Success {
        line: usize,
    },
}

/// Takes an event, and says whether that is a problem which its segment has not had before.
pub(super) type Sink<'s> = dyn FnMut(Event<'_>) -> bool + 's;

/// One place where a problem is printed.
#[derive(Debug)]
pub(super) struct Occurrence<'w> {
    pub(super) finding: Finding,
    pub(super) source: Source,
    /// The diagnostic's first and last line.
    pub(super) lines: (usize, usize),
    /// Whether it is inside another tool's diagnostic.
    pub(super) is_nested: bool,
    /// Whether it is the failure of the test whose result comes next.
    pub(super) is_of_test: bool,
    pub(super) excerpt: Excerpt<'w>,
}

/// Who says that something is a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Tool,
    /// The CI system marks it as an error, gives it as its reason, or reports an exit.
    Marked,
    Reason,
    Exit,
}
