//! The meanings, as the core acts on them.

use crate::{Category, Outcome, Weight};

/// What one `/// means:` line says. [`PHRASES`](crate::PHRASES) has the words for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Meaning {
    Output,
    OutputOtherwise,
    Error,
    Reason,
    Exit,
    StepStart,
    StepEnd,
    Step(Outcome),
    StepAllowed(Outcome),
    StepName,
    StepTime,
    StepAgain,
    Outcome(Outcome, Certainty),
    PassedSoFar,
    ExitCode,
    Forgive,
    LogStart,
    LogEnd,
    LogGap,
    Job,
    Fact(&'static str, Keep),
    See,
    Date,
    Set(Lasting),
    Clear,
    Only,
    Read(&'static str),
    Hold,
    Confirm,
    Retract,
    Problem(Weight, Option<Category>),
    Retry,
    Tolerated,
    Success,
    NextCommand,
    Ignore,
    Aside,
    Wrapper { is_likely: bool },
    Suggests(Category),
    Command(Category),
    Workspace,
    WorkspaceLeft,
    Folder(FolderChange),
    Secret,
    Test(TestVerdict, TestFlags),
    Tally { is_part: bool },
    Run,
    Suite,
    Package,
    PackageEnd,
}

/// How sure a log is of an outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    /// The log only suggests it.
    Inferred,
    /// The log states it. The first that is no success stands.
    Stated,
    /// The log states it, and it replaces an earlier verdict or explains a plain failure.
    Overriding,
}

/// Which values of a fact a summary has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Keep {
    First,
    Last,
    All,
}

/// How long a flag holds, unless it is cleared before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Lasting {
    Job,
    Step,
    Record,
    NextRecord,
}

/// What one line says of a folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FolderChange {
    /// A program works in it from here on.
    Enter,
    /// The same, for a program that will say when it is done. Until then, files are named from that folder.
    Start,
    /// That program is done.
    Leave,
    /// A project in it is built. Its tool names files from that folder, or from one above it.
    Project,
}

/// What one line says of a test. All of a test's lines together give its status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TestVerdict {
    /// It passed.
    Passed,
    /// It failed.
    Failed,
    /// It was skipped.
    Skipped,
    /// It passed on a retry.
    Flaky,
    /// An attempt failed, and another follows.
    Retried,
    /// Its clean-up failed, which the tally counts besides its own result.
    Teardown,
}

impl TestVerdict {
    pub(crate) const WORDS: [(&str, Self); 6] = [
        ("passed", Self::Passed),
        ("failed", Self::Failed),
        ("skipped", Self::Skipped),
        ("flaky", Self::Flaky),
        ("retried", Self::Retried),
        ("teardown", Self::Teardown),
    ];
}

/// How a line names a test, and how its runner counts it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TestFlags {
    /// The name may be only the end of the test's id.
    pub is_short: bool,
    /// The test is inside the suites that are indented less.
    pub is_nested: bool,
    /// It is a new test, even if an earlier one has the same name.
    pub is_distinct: bool,
    /// The tally counts this line, and not the test.
    pub is_counted: bool,
    /// Its package is a test, which the tally's total counts once for all its subtests.
    pub is_subtest: bool,
    /// Its runner prints the same for a failure that is expected, and then leaves it out of the tally's failures.
    pub may_be_expected: bool,
    /// Its runner repeats tests but retries none, so this pass does not make up for a failure.
    pub is_repeat: bool,
    /// Its runner may try it again, and is silent on a try that passes.
    pub is_retriable: bool,
}

impl TestFlags {
    pub(crate) const WORDS: [&str; 8] =
        ["short", "nested", "distinct", "counted", "subtest", "unconfirmed", "repeat", "retriable"];

    pub(crate) fn read(words: &[&str]) -> Self {
        let has = |word: &str| words.contains(&word);
        Self {
            is_short: has("short"),
            is_nested: has("nested"),
            is_distinct: has("distinct"),
            is_counted: has("counted"),
            is_subtest: has("subtest"),
            may_be_expected: has("unconfirmed"),
            is_repeat: has("repeat"),
            is_retriable: has("retriable"),
        }
    }
}
