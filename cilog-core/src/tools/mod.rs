//! What programs print inside any CI log.

mod hints;
mod meanings;
mod report;
mod search;

use std::fmt;
use std::sync::OnceLock;

use cilog_meaning::entry_bits;

pub(crate) use self::hints::Prefix;
pub use self::report::Report;
pub(crate) use self::report::{Reading, ReportedEvent, Statements};
pub(crate) use self::search::Candidates;
pub use self::search::Clue;
use self::search::Search;
use crate::limits::{TEXT_BYTES, char_boundary_before};
use crate::matches::Meanings;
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
    fn any() -> AnyTool;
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
#[derive(Clone, Copy)]
#[allow(missing_docs, missing_debug_implementations)]
pub struct AnyTool {
    pub name: &'static str,
    pub is_fallback: bool,
    pub clues: &'static [(Clue, u64)],
    pub meanings: Option<&'static Meanings>,
    pub read_record: Option<fn(&mut Report<'_>)>,
}

impl AnyTool {
    /// Tries the entries that have one of the bits of `rules` at the start of `text`, and adds what they say to `statements`.
    #[inline(always)]
    pub(crate) fn read(
        &self,
        text: &str,
        rules: u64,
        statements: &mut Statements,
        marks: &mut Marks,
    ) -> Reading {
        let rules = rules & entry_bits::SEARCHED;
        let scanned = self.meanings.map_or(Err(None), |meanings| meanings.scan(text, rules, marks));
        let reading =
            Reading { length: scanned.ok(), limit: scanned.err().flatten(), ..Reading::default() };
        if scanned.is_err() && self.read_record.is_none() {
            return reading;
        }
        let first_finding = statements.findings.len();
        let mut report = Report { text, rules, statements, first_finding, reading };
        if let Some(meanings) = self.meanings
            && scanned.is_ok()
        {
            let program = if self.is_fallback { None } else { Some(self.name) };
            report.read_meanings(meanings.matched(text, marks), program);
        }
        if let Some(read_record) = self.read_record {
            read_record(&mut report);
        }
        report.reading
    }

    fn has_entries(&self, verbs: &[&str]) -> bool {
        self.meanings.is_some_and(|meanings| verbs.iter().any(|verb| meanings.has_verb(verb)))
    }
}

/// A registry's tools. What is made of them is made when a log first needs it.
#[derive(Default)]
pub(crate) struct Tools {
    /// In the order they were added, but the fallbacks last.
    all: Vec<AnyTool>,
    search: OnceLock<Search>,
    wrappers: OnceLock<Vec<AnyTool>>,
    hints: OnceLock<Vec<AnyTool>>,
}

impl Tools {
    pub(crate) fn with(&self, tool: AnyTool) -> Self {
        let mut all = self.all.clone();
        all.retain(|known| known.name != tool.name);
        all.push(tool);
        all.sort_by_key(|tool| tool.is_fallback);
        Self { all, ..Self::default() }
    }

    /// The tool of this name, and of the others only their wrappers.
    pub(crate) fn alone(&self, name: &str) -> Self {
        Self {
            all: self.all.clone(),
            search: Search::new(&self.all, |tool| tool.name == name).into(),
            ..Self::default()
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().map(|tool| tool.name)
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &AnyTool {
        &self.all[index]
    }

    /// Those that have a meaning which begins with one of these words, the last added first.
    pub(crate) fn with_verbs(&self, verbs: &[&str]) -> Vec<AnyTool> {
        self.all.iter().rev().filter(|tool| tool.has_entries(verbs)).copied().collect()
    }

    #[inline]
    pub(crate) fn search(&self) -> &Search {
        self.search.get_or_init(|| Search::new(&self.all, |_| true))
    }

    /// Where the error is that a tool has found at the start of `text`, whose first line is longer than a summary keeps.
    ///
    /// That is 0 if the tool needs only the part that is kept. Else it is the tool's first clue after that part.
    pub(crate) fn column_of_error(&self, tool: usize, text: &str) -> usize {
        let (line, later_lines) = text.split_once('\n').unwrap_or((text, ""));
        let cut = char_boundary_before(line, TEXT_BYTES);
        let later_bytes = &later_lines.as_bytes()[..later_lines.len().min(8 * TEXT_BYTES)];
        let later_end = memchr::memrchr(b'\n', later_bytes).map_or(0, |last| last + 1);
        let shortened = format!("{}\n{}", &line[..cut], &later_lines[..later_end]);
        let mut statements = Statements::default();
        self.all[tool].read(
            &shortened,
            entry_bits::SEARCHED,
            &mut statements,
            &mut Marks::default(),
        );
        if !statements.findings.is_empty() {
            return 0;
        }
        // A clue may begin a little before the cut and end after it.
        let clues = self.search().offsets_of_clues(tool, line);
        clues.into_iter().find(|offset| offset + 100 > TEXT_BYTES).unwrap_or(0)
    }
}

impl fmt::Debug for Tools {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
