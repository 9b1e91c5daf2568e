//! What programs print inside any CI log.

mod meant;
mod report;
mod search;
mod window;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

pub(crate) use report::Signal;
pub use report::{Finding, Report};
pub(crate) use search::Candidates;
pub use search::Clue;
use search::Search;
pub(crate) use window::{Line, Role, Window};

use crate::record::Record;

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
    fn read(report: &mut Report<'_>);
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
    pub read: Arc<dyn Fn(&mut Report<'_>) + Send + Sync + RefUnwindSafe>,
}

impl AnyTool {
    pub(crate) fn of<T: Tool>() -> Self {
        Self {
            name: T::NAME,
            is_fallback: T::IS_FALLBACK,
            clues: T::CLUES,
            read: Arc::new(T::read),
        }
    }
}

/// A registry's tools.
#[derive(Default)]
pub(crate) struct Tools {
    /// In the order they were added, but the fallbacks last.
    all: Vec<AnyTool>,
    search: OnceLock<Search>,
}

impl Tools {
    pub(crate) fn with(&self, tool: AnyTool) -> Self {
        let mut all = self.all.clone();
        all.retain(|known| known.name != tool.name);
        all.push(tool);
        all.sort_by_key(|tool| tool.is_fallback);
        Self { all, search: OnceLock::new() }
    }

    /// The tools among these candidates, in order.
    #[inline]
    pub(crate) fn among(&self, candidates: Candidates) -> impl Iterator<Item = &AnyTool> {
        candidates.tools(self.all.len()).map(|index| &self.all[index])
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
