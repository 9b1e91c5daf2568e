//! Gives a problem what only the whole job shows: its path, and its category where its tool names none.

use super::Problems;
use super::folders::Workspace;
use super::found::Found;
use crate::model::{Basis, Category, Outcome, Problem, Step, Weight};
use crate::tools::Tools;

/// A cause without a category takes that of a tool's echo this many lines after it. More would take that of another
/// command; fewer would miss a runner's tally below a long stack.
const ECHO_REACH: usize = 40;
/// So many indented lines can still be a message. More are a stack or a listing.
const DETAILS: usize = 3;

pub(crate) struct Describer<'j> {
    pub(crate) tools: &'j Tools,
    pub(crate) steps: &'j [Step],
    pub(crate) workspace: Workspace<'j>,
    pub(crate) outcome: Outcome,
}

fn is_of_machine(category: &Category) -> bool {
    matches!(category, Category::Network | Category::Resources)
}

impl Describer<'_> {
    pub(crate) fn problem(&self, found: &Found) -> Problem {
        let of_words = || self.tools.category_of_words(&found.text);
        let category = match found.finding.category {
            None => of_words(),
            // An installer or a script that fails for the network or the disk has no fault of its own.
            known @ Some(Category::Dependency | Category::Config) => {
                of_words().filter(is_of_machine).or(known)
            }
            known => known,
        };
        Problem { category, path: self.path(found), ..found.to_problem() }
    }

    pub(crate) fn cause(&self, found: &Found, basis: Basis, problems: &Problems) -> Problem {
        let mut cause = self.problem(found);
        cause.basis.0 = Some(basis);
        cause.category = match (basis, self.outcome) {
            (Basis::Reason, Outcome::Timeout) => Some(Category::Timeout),
            (Basis::Reason, Outcome::Infra) if cause.category == Some(Category::Resources) => {
                cause.category
            }
            (Basis::Reason, Outcome::Infra) => Some(Category::Infra),
            (Basis::Reason, Outcome::Cancelled) => None,
            (Basis::Reason, _) => cause.category,
            _ if cause.category == Some(Category::Dependency) => {
                self.category_of_neighbours(&cause, problems).or(cause.category)
            }
            _ => (cause.category)
                .or_else(|| self.category_of_neighbours(&cause, problems))
                .or_else(|| self.category_of_details(&cause))
                .or_else(|| category_of_next_echo(&cause, problems))
                .or_else(|| {
                    self.tools.category_of_command(&Step::around(cause.line, self.steps)?.name)
                }),
        };
        cause
    }

    /// Ordinary lines have the words of most categories, but seldom those of the network or of a full disk.
    fn category_of_neighbours(&self, cause: &Problem, problems: &Problems) -> Option<Category> {
        let is_in_stream =
            |line: &&String| cause.stream.as_ref().is_none_or(|stream| line.contains(stream));
        // The same tool's next message is about something else.
        let of_same_tool = problems.all().filter(|found| {
            found.has_known_program() && found.finding.program == cause.tool.as_deref()
        });
        let next = of_same_tool.map(|found| found.line).filter(|line| *line > cause.line).min();
        let from_key = cause.excerpt.iter().skip(cause.line - cause.first_line);
        let lines = from_key.take(next.map_or(usize::MAX, |next| next - cause.line));
        lines
            .filter(is_in_stream)
            .filter_map(|line| self.tools.category_of_words(line))
            .find(is_of_machine)
    }

    /// The lines that are indented below the key line go on with its message.
    fn category_of_details(&self, cause: &Problem) -> Option<Category> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let (key, later) = cause.excerpt.get(cause.line - cause.first_line..)?.split_first()?;
        let details = later.iter().take_while(|line| indent(line) > indent(key));
        // A path or a frame can have the words of a test or a linter by chance.
        let is_certain =
            |category: &Category| matches!(category, Category::Config | Category::Dependency);
        details.take(DETAILS).filter_map(|line| self.tools.category_of_words(line)).find(is_certain)
    }

    fn path(&self, found: &Found) -> Option<String> {
        let file = found.finding.file.as_deref()?;
        let leaves_root = |step: &Step| {
            self.tools.leaves_workspace(step.command.as_deref().unwrap_or(&step.name))
        };
        // A wrapper runs each of its streams in a folder of its own.
        let is_folder_unknown =
            found.stream.is_some() || (found.finding.has_bare_file && !file.contains(['/', '\\']));
        let has_left_root = Step::around(found.line, self.steps).is_some_and(leaves_root);
        self.workspace.path_of(
            file,
            found.folders.as_deref().filter(|_| !is_folder_unknown),
            has_left_root,
        )
    }
}

fn category_of_next_echo(cause: &Problem, problems: &Problems) -> Option<Category> {
    let is_next_echo = |found: &&Found| {
        matches!(found.weight(), Weight::Echo | Weight::Recap)
            && (cause.line..=cause.last_line + ECHO_REACH).contains(&found.line)
            && (found.stream.is_none() || found.stream == cause.stream)
    };
    problems.all().filter(is_next_echo).find_map(|echo| echo.finding.category)
}
