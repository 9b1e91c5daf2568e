//! The limits that keep time and memory bounded on any input. All are far above real logs.
//!
//! Their values may change in any release.

use std::fmt;

/// A reader keeps this many bytes of a line.
pub const LINE_BYTES: usize = 4 << 20;

/// A record that spans lines ends before it passes this many bytes.
pub const RECORD_BYTES: usize = 4 << 20;

/// Text that nests deeper in a recursive rule, such as JSON, does not parse.
pub const DEPTH: u32 = 128;

/// A grammar that can backtrack may read this many bytes of a record, and [`WORK_A_BYTE`] more for each byte that it has.
pub const WORK: usize = 1 << 18;

/// See [`WORK`].
pub const WORK_A_BYTE: usize = 256;

/// Detection reads at most this many bytes of a log.
pub const HEAD_BYTES: usize = 1 << 20;

/// A summary keeps this many steps, and past them the one that failed the job.
pub const STEPS: usize = 10_000;

/// Starting a step while this many are open ends the oldest.
pub const OPEN_STEPS: usize = 100;

/// This many jobs can run side by side in one log.
pub const PARALLEL_JOBS: usize = 256;

/// A summary keeps this many problems.
pub const PROBLEMS: usize = 500;

/// A problem lists this many repeats.
pub const REPEATS: usize = 1_000;

/// A summary names this many causes.
pub const CAUSES: usize = 50;

/// A summary names this many failed and flaky tests.
pub const FAILED_TESTS: usize = 1_000;

/// A tool's diagnostic can span this many lines.
pub const DIAGNOSTIC_LINES: usize = 400;

/// Where lines are long, a tool's diagnostic may be cut off after this many bytes.
pub const DIAGNOSTIC_BYTES: usize = 512 << 10;

/// This many tests can wait for their runs to end. Until then a later line can still name them again.
pub const OPEN_TESTS: usize = 120_000;

/// The ids and failures of those tests can have this many bytes.
pub const OPEN_TEST_BYTES: usize = 64 << 20;

/// This many streams of one step can have test runs at once.
pub const TEST_STREAMS: usize = 10_000;

/// An excerpt has at most this many lines.
pub const EXCERPT_LINES: usize = 15;

/// A summary keeps this many items of a fact that is a list.
pub const FACT_ITEMS: usize = 500;

/// A summary keeps this many bytes of a name, a fact or a line, and marks a cut with `…`.
pub const TEXT_BYTES: usize = 2_000;

/// The part of `text` that a summary keeps: an ellipsis stands for what is past [`TEXT_BYTES`].
pub(crate) fn kept(text: &str) -> String {
    if text.len() <= TEXT_BYTES {
        return text.to_owned();
    }
    format!("{}…", &text[..char_boundary_before(text, TEXT_BYTES)])
}

/// The last place at or before `offset` at which `text` can be cut.
pub(crate) fn char_boundary_before(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0)
}

/// A place where a log passed a limit.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Overflow {
    /// The first line that passed the limit.
    pub line: usize,
    /// What is limited.
    pub limit: Limit,
    /// How many bytes or items were past it, there and later.
    pub excess: usize,
}

/// What a log can have too much of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Limit {
    /// See [`LINE_BYTES`]. The excess is the bytes left out.
    LineBytes,
    /// See [`RECORD_BYTES`]. The excess is the records that were split.
    RecordBytes,
    /// Only in stored summaries, of a version that read 1,000 jobs of a log.
    Jobs,
    /// See [`STEPS`].
    Steps,
    /// See [`PROBLEMS`].
    Problems,
    /// See [`FACT_ITEMS`].
    FactItems,
    /// See [`DEPTH`]. The excess is the records that are left unparsed.
    Depth,
    /// See [`CAUSES`].
    Causes,
    /// See [`WORK`]. The excess is the records and diagnostics that are left unparsed.
    Work,
    /// See [`FAILED_TESTS`].
    FailedTests,
    /// See [`OPEN_TESTS`] and [`OPEN_TEST_BYTES`]. The excess is the tests that were settled before their runs ended.
    OpenTests,
    /// See [`TEST_STREAMS`]. The excess is the streams whose runs were ended early.
    TestStreams,
    /// See [`PARALLEL_JOBS`]. The excess is the records of further jobs.
    ParallelJobs,
    /// One that a later version wrote, and this one does not know.
    #[cfg_attr(feature = "serde", serde(other))]
    Other,
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, limit, excess } = self;
        write!(f, "line {line}: ")?;
        match limit {
            Limit::LineBytes => write!(
                f,
                "a line is longer than the limit of {} MiB; {excess} bytes of such lines are left out",
                LINE_BYTES >> 20
            ),
            Limit::RecordBytes => write!(
                f,
                "a record is longer than the limit of {} MiB; its later lines are read one by one",
                RECORD_BYTES >> 20
            ),
            Limit::Depth => write!(
                f,
                "a record nests deeper than the limit of {DEPTH} levels; such records ({excess}) are left unparsed"
            ),
            Limit::Work => write!(
                f,
                "a grammar backtracks past the limit of work; such text ({excess}) is left unparsed"
            ),
            Limit::Other => write!(f, "the log passes a limit by {excess}"),
            Limit::Jobs => write!(f, "the log has {excess} more jobs than the limit of 1000"),
            Limit::Steps => write!(f, "the job has {excess} more steps than the limit of {STEPS}"),
            Limit::Problems => {
                write!(
                    f,
                    "the job has {excess} more problems than the limit of {PROBLEMS}; they can still be causes"
                )
            }
            Limit::Causes => {
                write!(f, "the job has {excess} more causes than the limit of {CAUSES}")
            }
            Limit::FailedTests => write!(
                f,
                "the job names {excess} more failed tests than the limit of {FAILED_TESTS}; `cilog tests` lists all"
            ),
            Limit::OpenTests => write!(
                f,
                "a test run is longer than the limit of {OPEN_TESTS} tests or {} MiB; {excess} results were settled early, and may lack their package or be counted twice",
                OPEN_TEST_BYTES >> 20
            ),
            Limit::TestStreams => write!(
                f,
                "a step has tests in more streams than the limit of {TEST_STREAMS}; {excess} runs were ended early, and may be counted twice"
            ),
            Limit::ParallelJobs => write!(
                f,
                "more jobs run side by side than the limit of {PARALLEL_JOBS}; {excess} records of the others are read as a part of these"
            ),
            Limit::FactItems => {
                write!(f, "a fact has {excess} more items than the limit of {FACT_ITEMS}")
            }
        }
    }
}

/// One [`Overflow`] a limit, however often it is passed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Overflows(pub(crate) Vec<Overflow>);

impl Overflows {
    pub(crate) fn add(&mut self, limit: Limit, line: usize, excess: usize) {
        match self.0.iter_mut().find(|known| known.limit == limit) {
            Some(known) => known.excess += excess,
            None => {
                self.0.push(Overflow { line, limit, excess });
                self.0.sort_by_key(|overflow| (overflow.line, overflow.limit as u8));
            }
        }
    }

    pub(crate) fn add_all(&mut self, others: &[Overflow]) {
        for other in others {
            self.add(other.limit, other.line, other.excess);
        }
    }
}
