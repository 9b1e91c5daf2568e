//! What a tool can tell other than a problem.

use std::borrow::Cow;
use std::time::Duration;

use crate::meaning::{FolderChange, Manner, Verdict};

#[derive(Debug, Clone)]
pub(crate) enum Signal<'t> {
    /// A test passed, and that is no result.
    Passed(String),
    Retrying,
    Tolerated,
    Succeeded,
    Ignore,
    Aside,
    Folder(FolderChange, &'t str),
    /// A test runner starts.
    Run,
    /// The tests that follow are in this package; those since the last one were.
    Package {
        name: &'t str,
        tool: Option<&'static str>,
        joins: &'static str,
    },
    PackageEnd {
        name: &'t str,
        joins: &'static str,
    },
    /// The tests that follow, and are deeper, are in this suite.
    Suite {
        name: &'t str,
        depth: usize,
    },
    Test(Mention<'t>),
    Tally(Tally),
}

/// One place where a log names a test's result.
#[derive(Debug, Clone)]
pub(crate) struct Mention<'t> {
    pub(crate) name: Cow<'t, str>,
    pub(crate) package: Option<&'t str>,
    pub(crate) verdict: Verdict,
    pub(crate) manner: Manner,
    pub(crate) took: Option<Duration>,
    pub(crate) attempts: u32,
    /// An address within its line.
    pub(crate) at: usize,
    pub(crate) depth: usize,
    /// Without one, the line could be any program's, and counts only if a runner's tally follows.
    pub(crate) tool: Option<&'static str>,
    pub(crate) joins: &'static str,
    /// The index of the finding that is its failure.
    pub(crate) problem: Option<usize>,
}

/// A runner's own counts.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) tool: Option<&'static str>,
    /// Whether it only counts the package so far.
    pub(crate) is_part: bool,
    pub(crate) passed: Option<u64>,
    pub(crate) failed: Option<u64>,
    pub(crate) skipped: Option<u64>,
    pub(crate) flaky: Option<u64>,
    pub(crate) total: Option<u64>,
}
