//! Gives a problem what only the whole job shows: its category where its tool names none, its path and its signature.

use super::collect::Problems;
use super::excerpt::Draft;
use super::{distances, signature};
use crate::model::{Basis, Category, Outcome, Problem, Step, Weight};
use crate::tools::Tools;

pub(super) struct Describer<'j> {
    pub(super) tools: &'j Tools,
    pub(super) steps: &'j [Step],
    pub(super) workspace: Option<&'j str>,
    pub(super) outcome: Outcome,
}

impl Describer<'_> {
    pub(super) fn problem(&self, draft: Draft) -> Problem {
        let has_bare_file = draft.has_bare_file;
        let mut problem = draft.finish(None);
        // An installer that fails for the network or the disk has no fault of its own.
        problem.category = match problem.category {
            None => self.tools.category_of_words(&problem.text),
            Some(Category::Dependency) => self
                .tools
                .category_of_words(&problem.text)
                .filter(|it| matches!(it, Category::Network | Category::Resources))
                .or(problem.category),
            known => known,
        };
        problem.path = self.path(&problem, has_bare_file);
        problem.signature = signature::sign(&problem, self.steps);
        problem
    }

    pub(super) fn cause(&self, draft: Draft, basis: Basis, problems: &Problems) -> Problem {
        let mut cause = self.problem(draft);
        cause.basis.0 = Some(basis);
        let is_next_echo = |it: &&Draft| {
            let is_near = (cause.line..=cause.last_line + distances::CATEGORY).contains(&it.line);
            is_near && (it.stream.is_none() || it.stream == cause.stream)
        };
        let echoes = problems
            .all()
            .filter(|it| matches!(it.weight, Weight::Echo | Weight::Recap))
            .map(|it| &it.problem);
        // Ordinary lines have the words of most categories, but seldom those of the machine's.
        let details = cause
            .excerpt
            .iter()
            .skip(cause.line - cause.first_line)
            .filter(|line| cause.stream.as_ref().is_none_or(|stream| line.contains(stream)))
            .filter_map(|line| self.tools.category_of_words(line));
        let mut of_machine =
            details.filter(|it| matches!(it, Category::Network | Category::Resources));
        cause.category = match (basis, self.outcome) {
            (Basis::Reason, Outcome::Timeout) => Some(Category::Timeout),
            (Basis::Reason, Outcome::Infra) => {
                cause.category.filter(|it| *it == Category::Resources).or(Some(Category::Infra))
            }
            (Basis::Reason, Outcome::Cancelled) => None,
            (Basis::Reason, _) => cause.category,
            _ => (cause.category)
                .or_else(|| of_machine.next())
                .or_else(|| echoes.filter(is_next_echo).find_map(|it| it.category))
                .or_else(|| {
                    self.tools.category_of_command(&Step::around(cause.line, self.steps)?.name)
                }),
        };
        cause
    }

    /// A wrapper runs its streams in folders of their own, so there only an absolute file has a known path.
    fn path(&self, problem: &Problem, has_bare_file: bool) -> Option<String> {
        let file = problem.file.as_deref()?.replace('\\', "/");
        let file = file.strip_prefix("file://").unwrap_or(&file);
        let is_absolute =
            file.starts_with(['/', '~', '<']) || file.split('/').next()?.contains(':');
        let stated = || {
            let workspace = self.workspace?.replace('\\', "/");
            let (start, rest) = file.split_at_checked(workspace.trim_end_matches('/').len())?;
            (start.eq_ignore_ascii_case(workspace.trim_end_matches('/')) && rest.starts_with('/'))
                .then_some(start.len())
        };
        let start = match is_absolute {
            true => stated().or_else(|| self.tools.workspace_in(file))?,
            false if problem.stream.is_some() || (has_bare_file && !file.contains('/')) => {
                return None;
            }
            false => 0,
        };
        let mut parts = Vec::new();
        for part in file[start..].split('/').filter(|part| !["", "."].contains(part)) {
            if part == ".." { _ = parts.pop()? } else { parts.push(part) }
        }
        Some(parts.join("/")).filter(|path| !path.is_empty())
    }
}
