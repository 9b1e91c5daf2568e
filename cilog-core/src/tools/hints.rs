//! The rules that are not searched for, but asked about one text: wrappers, and hints at a category or a workspace.

use std::ops::Range;

use super::Tools;
use crate::meaning::{COMMANDS, Capture, HINTS, Meaning, Meanings, WORKSPACES, WRAPPERS};
use crate::model::Category;
use crate::runtime::Marks;

/// What a wrapper has put before a line.
#[derive(Debug, Clone)]
pub(crate) struct Prefix {
    pub(crate) len: usize,
    /// Where in the line it names a stream.
    pub(crate) name: Option<Range<usize>>,
    /// Whether ordinary lines can begin so too.
    pub(crate) is_likely: bool,
}

impl Tools {
    pub(crate) fn wrappers(&self) -> &[&'static Meanings] {
        self.wrappers
            .get_or_init(|| self.that_mean(|it| matches!(it, Meaning::Wrapper { .. })).collect())
    }

    pub(crate) fn secret_shapes(&self) -> &[&'static Meanings] {
        self.secret_shapes
            .get_or_init(|| self.that_mean(|meaning| *meaning == Meaning::Secret).collect())
    }

    /// The category that the words of a line suggest.
    pub(crate) fn category_of_words(&self, line: &str) -> Option<Category> {
        self.ask(
            line,
            HINTS,
            |meaning, _| if let Meaning::Suggests(it) = meaning { Some(it) } else { None },
        )
    }

    pub(crate) fn category_of_command(&self, step: &str) -> Option<Category> {
        self.ask(
            step,
            COMMANDS,
            |meaning, _| if let Meaning::Command(it) = meaning { Some(it) } else { None },
        )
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

    fn ask<T>(
        &self,
        text: &str,
        entries: u64,
        answer: impl Fn(Meaning, usize) -> Option<T>,
    ) -> Option<T> {
        let (line, mut marks) = (format!("{text}\n"), Marks::default());
        let is_hint = |it: &Meaning| {
            matches!(
                it,
                Meaning::Suggests(_)
                    | Meaning::Command(_)
                    | Meaning::Workspace
                    | Meaning::WorkspaceLeft
            )
        };
        self.hints.get_or_init(|| self.that_mean(is_hint).collect()).iter().find_map(|meanings| {
            let end = meanings.scan(&line, entries, &mut marks).ok()?;
            meanings.matched(&line, &marks).meanings().find_map(|meaning| answer(meaning, end))
        })
    }
}

impl Prefix {
    /// `line` has its LF, which no prefix takes.
    #[inline]
    pub(crate) fn of(line: &str, wrappers: &[&Meanings], marks: &mut Marks) -> Option<Self> {
        wrappers.iter().find_map(|meanings| {
            let len = meanings.scan(line, WRAPPERS, marks).ok()?.min(line.len() - 1);
            let matched = meanings.matched(line, marks);
            let name = matched.capture(Capture::Stream).map(str::trim).map(|name| {
                let start = name.as_ptr().addr() - line.as_ptr().addr();
                start..start + name.len()
            });
            let is_likely = matched.meanings().any(|it| it == Meaning::Wrapper { is_likely: true });
            (len > 0).then_some(Self { len, name, is_likely })
        })
    }
}
