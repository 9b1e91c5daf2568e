//! What programs print inside any CI log.

mod hints;
mod meant;
mod report;
mod search;
mod signal;
mod window;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

pub(crate) use hints::Prefix;
pub use report::{Finding, Report};
pub use search::Clue;
use search::Search;
pub(crate) use search::{Candidates, Hit};
pub(crate) use signal::{Mention, Signal, Tally};
pub(crate) use window::{Role, Window, last_drawn};

use crate::meaning::{Meaning, Meanings};
use crate::record::Record;
use crate::runtime::Marks;

/// A family of programs, such as a compiler and its test runner. Implement it with `#[derive(Tool)]`.
///
/// Its record is tried at the start of each line of a job's output, and may run over the lines that follow.
/// With this `grammars/toy-tool.pest`:
///
/// ```text
#[doc = include_str!("../../grammars/toy-tool.pest")]
/// ```
///
/// ```
/// use cilog_core::{Diagnostic, Record, Registry, Report, Tool, Weight};
///
/// #[derive(Tool)]
/// #[cilog(name = "glaze", grammar = "toy-tool.pest", record = Flaw)]
/// struct Glaze;
///
/// #[derive(Record)]
/// #[cilog(grammar = "toy-tool.pest")]
/// struct Flaw<'a> {
///     file: &'a str,
///     file_line: u64,
/// }
///
/// impl Diagnostic for Flaw<'_> {
///     fn report(&self, report: &mut Report<'_>) {
///         report.problem("glaze", Weight::Decisive).at(self.file, self.file_line);
///     }
/// }
///
/// let jobs = Registry::new().with_tool::<Glaze>().summarize(b"flaw in cup.glz:3\n");
/// assert_eq!(jobs[0].causes[0].file_line, Some(3));
/// ```
pub trait Tool: 'static {
    /// The type of its messages.
    type Record<'a>: Record<'a> + Diagnostic;

    /// Its name in a registry.
    const NAME: &'static str;

    #[doc(hidden)]
    const IS_FALLBACK: bool;

    #[doc(hidden)]
    const CLUES: &'static [(Clue, u64)];

    #[doc(hidden)]
    fn meanings() -> Option<&'static Meanings>;

    /// Reads its record, if it has one.
    #[doc(hidden)]
    const READ: Option<fn(&mut Report<'_>)>;
}

/// A [`Tool`]'s record, which says what it means.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say what it means",
    note = "implement `cilog_core::Diagnostic` for a tool's record"
)]
pub trait Diagnostic {
    /// Reports the problem that this is, or what else it tells. One that reports nothing is known to be harmless.
    fn report(&self, report: &mut Report<'_>);
}

/// A tool without its type.
#[derive(Clone)]
#[allow(missing_docs, missing_debug_implementations)]
pub struct AnyTool {
    pub name: &'static str,
    pub is_fallback: bool,
    pub clues: &'static [(Clue, u64)],
    pub meanings: Option<&'static Meanings>,
    pub read: Option<Read>,
}

type Read = Arc<dyn Fn(&mut Report<'_>) + Send + Sync + RefUnwindSafe>;

impl AnyTool {
    pub(crate) fn of<T: Tool>() -> Self {
        let read = T::READ.map(|read| Arc::new(read) as Read);
        Self {
            name: T::NAME,
            is_fallback: T::IS_FALLBACK,
            clues: T::CLUES,
            meanings: T::meanings(),
            read,
        }
    }

    /// What it makes of `text`, which begins with the line of that number. Four of five tries match nothing, and make no report.
    #[inline(always)]
    pub(crate) fn read<'t>(
        &self,
        text: &'t str,
        line: usize,
        rules: u64,
        marks: &mut Marks,
    ) -> Option<Report<'t>> {
        let scanned = self.meanings.map_or(Err(None), |it| it.scan(text, rules, marks));
        if scanned == Err(None) && self.read.is_none() {
            return None;
        }
        let mut report = Report::new(text, line, rules, scanned);
        if let Some(meanings) = self.meanings.filter(|_| scanned.is_ok()) {
            report.read_meanings(
                meanings.matched(text, marks),
                (!self.is_fallback).then_some(self.name),
            );
        }
        self.read.iter().for_each(|read| read(&mut report));
        Some(report)
    }
}

/// A registry's tools.
#[derive(Default)]
pub(crate) struct Tools {
    /// In the order they were added, but the fallbacks last.
    all: Vec<AnyTool>,
    search: OnceLock<Search>,
    wrappers: OnceLock<Vec<&'static Meanings>>,
    hints: OnceLock<Vec<&'static Meanings>>,
    secret_shapes: OnceLock<Vec<&'static Meanings>>,
}

impl Tools {
    pub(crate) fn with(&self, tool: AnyTool) -> Self {
        let mut all = self.all.clone();
        all.retain(|known| known.name != tool.name);
        all.push(tool);
        all.sort_by_key(|tool| tool.is_fallback);
        Self { all, ..Self::default() }
    }

    /// No line is then read by a tool, but wrappers still come off.
    pub(crate) fn without_clues(&self) -> Self {
        let all = self.all.iter().map(|tool| AnyTool { clues: &[], ..tool.clone() });
        Self { all: all.collect(), ..Self::default() }
    }

    /// The tools among these candidates, in order, each with its index.
    #[inline]
    pub(crate) fn among(&self, candidates: Candidates) -> impl Iterator<Item = (usize, &AnyTool)> {
        candidates.tools(self.all.len()).map(|index| (index, &self.all[index]))
    }

    /// The grammars that have such a meaning, the last added first.
    fn that_mean(&self, is_meant: fn(&Meaning) -> bool) -> impl Iterator<Item = &'static Meanings> {
        let all = self.all.iter().rev().filter_map(|tool| tool.meanings);
        all.filter(move |meanings| {
            meanings.rules().iter().flat_map(|rule| &rule.means).any(is_meant)
        })
    }

    pub(crate) fn search(&self) -> &Search {
        self.search.get_or_init(|| Search::new(&self.all))
    }
}

impl fmt::Debug for Tools {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all.iter().map(|tool| tool.name)).finish()
    }
}
