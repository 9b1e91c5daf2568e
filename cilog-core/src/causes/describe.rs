//! Gives a problem what only the whole job shows: its category where its tool names none and its path.

use super::collect::Problems;
use super::distances;
use super::excerpt::Draft;
use super::folders::Workspace;
use crate::model::{Basis, Category, Outcome, Problem, Step, Weight};
use crate::tools::Tools;

pub(super) struct Describer<'j> {
    pub(super) tools: &'j Tools,
    pub(super) steps: &'j [Step],
    pub(super) workspace: Workspace<'j>,
    pub(super) outcome: Outcome,
}

impl Describer<'_> {
    pub(super) fn problem(&self, draft: Draft) -> Problem {
        let path = self.path(&draft);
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
        problem.path = path;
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

    fn path(&self, problem: &Draft) -> Option<String> {
        let file = problem.file.as_deref()?;
        let leaves_root = |step: &Step| {
            self.tools.leaves_workspace(step.command.as_deref().unwrap_or(&step.name))
        };
        // A wrapper runs each of its streams in a folder of its own.
        let is_folder_unknown = problem.stream.is_some()
            || (problem.has_bare_file && !file.contains(['/', '\\']))
            || Step::around(problem.line, self.steps).is_some_and(leaves_root);
        self.workspace.path_of(file, problem.folders.as_deref().filter(|_| !is_folder_unknown))
    }
}
