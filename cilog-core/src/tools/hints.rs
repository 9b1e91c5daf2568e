//! The entries that find no diagnostic, but answer a question about one text: wrappers, and hints at a category or a workspace.

use std::ops::Range;

use cilog_meaning::entry_bits::{COMMANDS, HINTS, WORKSPACES, WRAPPERS};
use cilog_meaning::{Capture, Meaning};

use super::Tools;
use crate::model::Category;
use crate::runtime::Marks;

/// What a wrapper has put before a line.
#[derive(Debug, Clone)]
pub(crate) struct Prefix {
    pub(crate) length: usize,
    /// Where in the line it names a stream.
    pub(crate) name: Option<Range<usize>>,
    /// Whether ordinary lines can begin so too. Its grammar says `wrapper likely`.
    pub(crate) needs_proof: bool,
}

impl Tools {
    /// `line` has its LF, which no prefix takes.
    #[inline]
    pub(crate) fn prefix_of(&self, line: &str, marks: &mut Marks) -> Option<Prefix> {
        let wrappers = self.wrappers.get_or_init(|| self.with_verbs(&["wrapper"]));
        wrappers.iter().find_map(|tool| {
            let meanings = tool.meanings?;
            let length = meanings.scan(line, WRAPPERS, marks).ok()?.min(line.len() - 1);
            let matched = meanings.matched(line, marks);
            let name = matched.spans(Capture::Stream).next().map(|span| {
                let name = line[span.clone()].trim_ascii_start();
                let start = span.end - name.len();
                start..start + name.trim_ascii_end().len()
            });
            let needs_proof =
                matched.meanings().any(|meaning| meaning == Meaning::Wrapper { is_likely: true });
            (length > 0).then_some(Prefix { length, name, needs_proof })
        })
    }

    /// The category that the words of a line suggest.
    pub(crate) fn category_of_words(&self, line: &str) -> Option<Category> {
        self.ask(line, HINTS, |meaning, _| match meaning {
            Meaning::Suggests(category) => Some(category),
            _ => None,
        })
    }

    pub(crate) fn category_of_command(&self, step: &str) -> Option<Category> {
        self.ask(step, COMMANDS, |meaning, _| match meaning {
            Meaning::Command(category) => Some(category),
            _ => None,
        })
    }

    /// How much of a path is a folder in which CI systems check out a repository.
    pub(crate) fn workspace_in(&self, path: &str) -> Option<usize> {
        self.ask(path, WORKSPACES, |meaning, end| {
            (meaning == Meaning::Workspace).then_some(end.min(path.len()))
        })
    }

    /// Whether a command works in another folder than the checkout's root.
    pub(crate) fn leaves_workspace(&self, command: &str) -> bool {
        let answer = |meaning, _| (meaning == Meaning::WorkspaceLeft).then_some(());
        command.lines().any(|line| self.ask(line, WORKSPACES, answer).is_some())
    }

    /// The first answer that a meaning of a matching entry gives. `answer` is also told where the match ends.
    fn ask<T>(
        &self,
        text: &str,
        entries: u64,
        answer: impl Fn(Meaning, usize) -> Option<T>,
    ) -> Option<T> {
        let line = format!("{text}\n");
        let mut marks = Marks::default();
        let hints =
            self.hints.get_or_init(|| self.with_verbs(&["suggests", "command", "workspace"]));
        hints.iter().find_map(|tool| {
            let meanings = tool.meanings?;
            let end = meanings.scan(&line, entries, &mut marks).ok()?;
            meanings.matched(&line, &marks).meanings().find_map(|meaning| answer(meaning, end))
        })
    }
}
