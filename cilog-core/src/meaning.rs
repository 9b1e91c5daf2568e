//! What a grammar says that its rules mean. `cilog-grammar` has checked the words; a compiled or a loaded parser marks the matches.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::limits::Limit;
use crate::model::{Category, Outcome, Weight};
use crate::runtime::{Cursor, Mark, Marks};
use crate::time::Timestamp;
use crate::units;

/// Matches the start of a text. It tries only the entries that have one of the bits.
pub type Scan = &'static (dyn Fn(&mut Cursor<'_, Marks>, u64) -> bool + Sync + RefUnwindSafe);

/// A parser, and the directives of each rule that it marks.
pub struct Meanings {
    scan: Scan,
    directives: &'static [&'static [&'static str]],
    rules: OnceLock<Vec<Rule>>,
}

#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub(crate) means: Vec<Meaning>,
    /// The program that prints it, if it says; that may be an unknown one.
    pub(crate) tool: Option<Option<&'static str>>,
    /// What stands between the parts of a test's id, if it says.
    pub(crate) joins_with: Option<&'static str>,
    /// A bit for each capture that it is, and for those of them in which a later match replaces or joins an earlier.
    captures: u32,
    replaces: u32,
    joins: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Output,
    Error,
    Reason,
    Exit,
    StepStart,
    StepEnd,
    Step(Outcome),
    Outcome(Outcome),
    Job,
    Fact(&'static str),
    Problem(Weight, Option<Category>),
    Retry,
    Tolerated,
    Success,
    Ignore,
    Aside,
    Wrapper { is_likely: bool },
    Suggests(Category),
    Command(Category),
    Workspace,
    WorkspaceLeft,
    Folder(FolderChange),
    Secret,
    Test(Verdict, Manner),
    Tally { is_part: bool },
    Run,
    Suite,
    Package,
    PackageEnd,
}

/// What one line says of a folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FolderChange {
    /// A program works in it from here on.
    Enter,
    Leave,
    /// A project in it is built. Its tool names files from that folder, or from one above it.
    Project,
}

/// What one line says of a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Passed,
    Failed,
    Skipped,
    Flaky,
    /// An attempt failed, and another follows.
    Retried,
    /// Its clean-up failed, which the tally counts besides its own result.
    Teardown,
}

/// How a line names a test. docs/meanings.md explains these words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Manner {
    pub(crate) is_short: bool,
    pub(crate) is_nested: bool,
    pub(crate) is_distinct: bool,
    pub(crate) is_counted: bool,
    /// Its package is a test, which the tally's total counts once for all its subtests.
    pub(crate) is_subtest: bool,
}

/// The bits of the entries that are not searched for, as `cilog-grammar` gives them out.
pub(crate) const SECRETS: u64 = 1 << 59;
pub(crate) const WORKSPACES: u64 = 1 << 60;
pub(crate) const WRAPPERS: u64 = 1 << 61;
pub(crate) const HINTS: u64 = 1 << 62;
pub(crate) const COMMANDS: u64 = 1 << 63;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Capture {
    Time,
    Name,
    ExitCode,
    Took,
    Key,
    Test,
    File,
    FileLine,
    Column,
    Code,
    FileName,
    Stream,
    Package,
    Depth,
    Attempts,
    Retries,
    Passed,
    Failed,
    Skipped,
    Flaky,
    Total,
    Secret,
    Folder,
}

/// A variant, by its name in JSON.
fn named<'w, T: Deserialize<'w>>(word: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(word)).ok()
}

impl Meaning {
    fn read(words: &[&'static str]) -> Option<Self> {
        Some(match *words {
            ["output"] => Self::Output,
            ["error"] => Self::Error,
            ["reason"] => Self::Reason,
            ["exit"] => Self::Exit,
            ["step", "start"] => Self::StepStart,
            ["step", "end"] => Self::StepEnd,
            ["step", outcome] => Self::Step(named(outcome)?),
            ["outcome", outcome] => Self::Outcome(named(outcome)?),
            ["job"] => Self::Job,
            ["fact", key] => Self::Fact(key),
            ["problem", weight] => Self::Problem(named(weight)?, None),
            ["problem", weight, category] => Self::Problem(named(weight)?, named(category)),
            ["retry"] => Self::Retry,
            ["tolerated"] => Self::Tolerated,
            ["success"] => Self::Success,
            ["ignore"] => Self::Ignore,
            ["aside"] => Self::Aside,
            ["wrapper", ref likely @ ..] => Self::Wrapper { is_likely: !likely.is_empty() },
            ["suggests", category] => Self::Suggests(named(category)?),
            ["command", category] => Self::Command(named(category)?),
            ["workspace"] => Self::Workspace,
            ["workspace", "left"] => Self::WorkspaceLeft,
            ["folder"] => Self::Folder(FolderChange::Enter),
            ["folder", "end"] => Self::Folder(FolderChange::Leave),
            ["project"] => Self::Folder(FolderChange::Project),
            ["secret"] => Self::Secret,
            ["test", verdict, ref manner @ ..] => {
                let [is_short, is_nested, is_distinct, is_counted, is_subtest] =
                    ["short", "nested", "distinct", "counted", "subtest"]
                        .map(|word| manner.contains(&word));
                Self::Test(
                    named(verdict)?,
                    Manner { is_short, is_nested, is_distinct, is_counted, is_subtest },
                )
            }
            ["tally", ref part @ ..] => Self::Tally { is_part: !part.is_empty() },
            ["run"] => Self::Run,
            ["suite"] => Self::Suite,
            ["package"] => Self::Package,
            ["package", "end"] => Self::PackageEnd,
            _ => return None,
        })
    }
}

impl Rule {
    fn read(directives: &[&'static str]) -> Self {
        let mut rule = Self::default();
        for directive in directives {
            match directive.split(' ').collect::<Vec<_>>()[..] {
                ["means", ref words @ ..] => rule.means.extend(Meaning::read(words)),
                ["tool", "none"] => rule.tool = Some(None),
                ["tool", ..] => rule.tool = Some(directive.strip_prefix("tool ")),
                ["joins", ..] => rule.joins_with = directive.strip_prefix("joins "),
                ["as", capture, ref pick @ ..] => {
                    let bit = named(capture).map_or(0, |it: Capture| 1 << it as u32);
                    rule.captures |= bit;
                    rule.replaces |= if pick == ["last"] { bit } else { 0 };
                    rule.joins |= if pick == ["all"] { bit } else { 0 };
                }
                _ => {}
            }
        }
        rule
    }
}

#[allow(missing_docs)]
impl Meanings {
    pub const fn new(directives: &'static [&'static [&'static str]], scan: Scan) -> Self {
        Self { scan, directives, rules: OnceLock::new() }
    }

    /// Where the match of the start of `text` ends; else the limit that kept it from matching, if one did.
    #[inline(always)]
    pub fn scan(
        &self,
        text: &str,
        entries: u64,
        marks: &mut Marks,
    ) -> Result<usize, Option<Limit>> {
        Cursor::marking(text, marks, |cursor| (self.scan)(cursor, entries))
    }

    /// The time that a record's marks hold.
    pub fn time(&self, text: &str, marks: &Marks) -> Option<Timestamp> {
        timestamp(self.matched(text, marks).capture(Capture::Time)?)
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        self.rules.get_or_init(|| self.directives.iter().map(|it| Rule::read(it)).collect())
    }

    pub(crate) fn matched<'m, 't>(&'m self, text: &'t str, marks: &'m Marks) -> Matched<'m, 't> {
        Matched { rules: self.rules(), text, marks: &marks.0 }
    }
}

/// Thirteen digits of seconds would be past the year 9999.
pub(crate) fn timestamp(text: &str) -> Option<Timestamp> {
    Timestamp::read(text).or_else(|| units::unix_milliseconds(text))
}

impl fmt::Debug for Meanings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Meanings").field(&self.directives).finish()
    }
}

/// Some marks of a text, with all those inside them.
#[derive(Clone, Copy)]
pub(crate) struct Matched<'m, 't> {
    rules: &'m [Rule],
    text: &'t str,
    marks: &'m [Mark],
}

impl<'m, 't> Matched<'m, 't> {
    /// Each mark, with its rule and its text, in the order of the text.
    pub(crate) fn each(self) -> impl Iterator<Item = (&'m Rule, &'t str, Self)> {
        self.marks.iter().enumerate().map(move |(index, mark)| {
            let marks = &self.marks[index..=index + mark.inner as usize];
            (
                &self.rules[mark.rule as usize],
                &self.text[mark.start..mark.end],
                Self { marks, ..self },
            )
        })
    }

    /// The same, for the marks that are inside no other.
    pub(crate) fn outermost(mut self) -> impl Iterator<Item = (&'m Rule, &'t str, Self)> {
        std::iter::from_fn(move || {
            let first = self.each().next()?;
            self.marks = &self.marks[first.2.marks.len()..];
            Some(first)
        })
    }

    /// What is inside the first mark.
    pub(crate) fn inner(self) -> Self {
        Self { marks: self.marks.get(1..).unwrap_or_default(), ..self }
    }

    /// Where in the text the first mark is.
    pub(crate) fn span(self) -> Range<usize> {
        self.marks.first().map_or(0..0, |mark| mark.start..mark.end)
    }

    /// Where in the text each match of a capture is.
    pub(crate) fn spans(self, capture: Capture) -> impl Iterator<Item = Range<usize>> {
        let bit = 1 << capture as u32;
        let is_capture = move |mark: &&Mark| self.rules[mark.rule as usize].captures & bit != 0;
        self.marks.iter().filter(is_capture).map(|mark| mark.start..mark.end)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.marks.is_empty()
    }

    fn captures(self, capture: Capture) -> impl Iterator<Item = (&'m Rule, &'t str, u32)> {
        let bit = 1 << capture as u32;
        let is_it = move |mark: &&Mark| self.rules[mark.rule as usize].captures & bit != 0;
        let found = move |mark: &Mark| {
            (&self.rules[mark.rule as usize], &self.text[mark.start..mark.end], bit)
        };
        self.marks.iter().filter(is_it).map(found)
    }

    pub(crate) fn capture(self, capture: Capture) -> Option<&'t str> {
        self.captures(capture).fold(None, |known, (rule, text, bit)| {
            known.filter(|_| rule.replaces & bit == 0).or(Some(text))
        })
    }

    /// The same without blanks around it, and with `between` between the matches of an `all` rule.
    pub(crate) fn joined(self, capture: Capture, between: &str) -> Option<Cow<'t, str>> {
        self.captures(capture).fold(None, |known, (rule, text, bit)| match known {
            Some(known) if rule.joins & bit != 0 => {
                Some([&known, between, text.trim()].concat().into())
            }
            Some(known) if rule.replaces & bit == 0 => Some(known),
            _ => Some(text.trim().into()),
        })
    }

    /// The sum of all its matches.
    pub(crate) fn sum(self, capture: Capture) -> Option<u64> {
        let numbers = self
            .captures(capture)
            .filter_map(|(_, text, _)| text.trim().replace(',', "").parse().ok());
        numbers.reduce(u64::saturating_add)
    }

    pub(crate) fn meanings(self) -> impl Iterator<Item = Meaning> {
        self.marks.iter().flat_map(|mark| &self.rules[mark.rule as usize].means).copied()
    }

    pub(crate) fn number(self, capture: Capture) -> Option<u64> {
        self.capture(capture)?.trim().parse().ok()
    }
}
