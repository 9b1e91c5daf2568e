//! Folds events into a job's problems: it gathers repeats, and clears those that a retry or a pass has made up for.

mod describe;
mod folders;
mod found;
mod signature;
mod store;

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::Arc;

use cilog_meaning::TestVerdict;
use foldhash::fast::FixedState;

pub(crate) use self::describe::Describer;
use self::folders::Folders;
pub(crate) use self::folders::Workspace;
pub(crate) use self::found::Found;
pub(crate) use self::signature::sign;
use self::store::Store;
use crate::event::{self, Event, EventKind, Finding, Occurrence, Source, TestLine};
use crate::limits::{Overflow, PROBLEMS, REPEATS};
use crate::model::Weight;
use crate::test_runs::FailedTest;
use crate::view::BlockView;

/// A job has last words before each echo, exit line and step's end. This many are kept: the first and the latest.
const MOST_LAST_WORDS: usize = 200;
/// A retry, or a script's word that it goes on, clears what failed this many lines before it. More would clear an
/// unrelated error; fewer would miss one that a few lines of detail follow.
const RETRY_REACH: usize = 6;

/// What a job printed last before an echo, an exit line or a step's end.
#[derive(Debug, Clone)]
pub(crate) struct LastWords {
    pub(crate) words: Found,
    /// The line just before that ending.
    pub(crate) until: usize,
    /// The line of the words, or an earlier one if they are only an aside such as "Cleaning up".
    pub(crate) last_message: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Problems {
    store: Store,
    pub(crate) last_words: VecDeque<LastWords>,
    /// The latest lines at which a program ended well.
    pub(crate) successes: VecDeque<usize>,
    /// The last line of the earlier blocks that is no aside.
    last_message: usize,
    step: CurrentStep,
}

#[derive(Debug, Clone, Default)]
struct CurrentStep {
    number: u32,
    folders: Arc<Folders>,
    /// How many commands its script has shown.
    command: usize,
    /// Short hashes of the tests that have a problem, so that few passes cost a search.
    troubled_tests: HashSet<u16, FixedState>,
    /// The lines of the latest result of a test, and of the latest problem.
    last_test: Option<usize>,
    last_problem: usize,
    successes_in_a_row: usize,
    /// The lines that the latest problems show. If the CI system marks one of them, that is no problem of its own.
    shown: Vec<RangeInclusive<usize>>,
    /// The key lines that a problem inside the latest ones could have too.
    key_lines: Vec<usize>,
}

impl Problems {
    pub(crate) fn start_step(&mut self, number: u32) {
        self.step = CurrentStep { number, ..CurrentStep::default() };
    }

    /// `test_id` is the id of the test whose result the event is.
    pub(crate) fn take(&mut self, event: Event, test_id: Option<&str>, view: BlockView<'_>) {
        let (line, stream) = (view.number(event.line), event.runner.stream);
        match (event.kind, test_id) {
            (EventKind::Problem(occurrence), _) => self.add(*occurrence, stream, view),
            (EventKind::Test(test), Some(id)) => self.add_result(test, id, line, stream, view),
            (EventKind::LastWords(last_words), _) => self.add_last_words(&last_words, view),
            (EventKind::TestPassed(name), _) => self.clear_test(view.text(name), false),
            (EventKind::Retry, _) => self.clear(|found| is_just_above(found, line, stream)),
            (EventKind::Tolerated, _) => self.tolerate(line, stream),
            (EventKind::NextCommand, _) => self.step.command += 1,
            (EventKind::Success, _) => self.add_success(line),
            (EventKind::Folder(change, folder), _) => {
                Arc::make_mut(&mut self.step.folders).change(change, view.text(folder));
            }
            (EventKind::Overflow(limit), _) => self.store.overflows.add(limit, line, 1),
            _ => {}
        }
    }

    fn add(&mut self, occurrence: Occurrence, stream: u64, view: BlockView<'_>) {
        let Occurrence { mut finding, source, lines, is_nested, excerpt } = occurrence;
        let (first, last) = view.numbers(&lines).into_inner();
        self.step.shown.retain(|shown| *shown.end() >= first);
        if source == Source::Mark && self.step.shown.iter().any(|shown| shown.contains(&first)) {
            return;
        }
        for name in [&mut finding.test, &mut finding.file, &mut finding.code].into_iter().flatten()
        {
            view.shorten(name);
        }
        // A recap may repeat a problem without its stream, so it has both identities.
        let in_any_stream = signature::identity(&finding, &view.key_text(excerpt.key));
        let identity = signature::in_stream(in_any_stream, view.stream_name(excerpt.key))
            ^ u64::from(view.block.lines[excerpt.key.line].stream);
        let (key_line, weight) = (view.number(excerpt.key.line), finding.weight);
        // A runner's failure may quote an exception that another tool reads too.
        self.step.key_lines.retain(|line| *line >= first);
        if is_nested && self.step.key_lines.contains(&key_line) {
            return;
        }
        self.step.key_lines.push(key_line);
        self.step.last_problem = first;
        self.step.successes_in_a_row = 0;

        let shown = if let Some(known) = self.store.find(self.step.number, weight, identity) {
            // Diagnostics that overlap can have one key line.
            if key_line > *known.repeats.last().unwrap_or(&known.line)
                && known.repeats.len() < REPEATS
            {
                known.repeats.push(key_line);
            }
            (known.latest_start, known.latest_end, known.is_cleared) = (first, last, false);
            (known.command, known.tolerated_at) = (self.step.command, None);
            known.is_nested &= is_nested;
            key_line..=key_line
        } else {
            let folders = finding.file.is_some().then(|| Arc::clone(&self.step.folders));
            let found = Found::new(finding, &excerpt, identity, view);
            let shown =
                first.max(*found.excerpt_lines.start())..=last.min(*found.excerpt_lines.end());
            let found = Found {
                source,
                stream_id: stream,
                first_start: first,
                lines_cut: last.saturating_sub(*found.excerpt_lines.end()),
                command: self.step.command,
                latest_start: first,
                latest_end: last,
                is_nested,
                folders,
                ..found
            };
            self.step.troubled_tests.extend(found.test().map(short_hash));
            self.store.add(found, in_any_stream);
            shown
        };
        if weight != Weight::Warning {
            self.step.shown.push(shown);
        }
    }

    fn add_result(
        &mut self,
        test: TestLine,
        id: &str,
        line: usize,
        stream: u64,
        view: BlockView<'_>,
    ) {
        if let Some(mut failure) = test.failure {
            failure.finding.test = Some(id.to_owned());
            self.add(*failure, stream, view);
        }
        let last_test = self.step.last_test.replace(line);
        if test.verdict == TestVerdict::Passed {
            // What a test printed on its way to a pass, such as a traceback that it expects, is no cause.
            if let Some(last_test) =
                last_test.filter(|last_test| *last_test < self.step.last_problem)
            {
                self.clear(|found| {
                    found.latest_start > last_test
                        && !matches!(found.weight(), Weight::Decisive | Weight::Recap)
                        && found.can_be_cleared_from(stream)
                });
            }
            if !test.flags.is_distinct && !test.flags.is_short {
                self.clear_test(id, test.flags.is_repeat);
            }
        } else if test.verdict == TestVerdict::Failed
            // Go prints what a test logs before it says whether the test failed.
            && let Some(mut logged) = self.store.take_last_warning_of(id, self.step.number)
        {
            (logged.finding.weight, logged.is_cleared, logged.first_start) =
                (Weight::Decisive, false, logged.latest_start);
            let in_any_stream = signature::identity(&logged.finding, &logged.text);
            logged.identity = signature::in_stream(in_any_stream, logged.stream.as_deref());
            self.store.add(logged, in_any_stream);
        }
    }

    /// Gives problems the full ids of their tests, once those are settled. One whose test passed in the end is no cause.
    pub(crate) fn name_tests(&mut self, tests: Vec<FailedTest>) {
        self.step.troubled_tests.extend(tests.iter().map(|test| short_hash(&test.id)));
        let mut by_line: HashMap<_, _, FixedState> =
            tests.into_iter().map(|test| (test.line, test)).collect();
        for found in self.store.since(self.step.number) {
            if let Some(test) = by_line.remove(&found.first_start) {
                found.finding.test = Some(test.id);
                found.is_cleared |= !test.has_failed;
            }
        }
    }

    /// Of many successes with no problem between them, the first and the last tell the ranking all that it needs.
    fn add_success(&mut self, line: usize) {
        if self.step.successes_in_a_row >= 2 {
            self.successes.pop_back();
        } else if self.successes.len() == PROBLEMS {
            self.successes.pop_front();
        }
        self.successes.push_back(line);
        self.step.successes_in_a_row += 1;
    }

    /// `line` is the last line of a block that is no aside.
    pub(crate) fn end_block(&mut self, line: usize) {
        self.last_message = line;
    }

    fn add_last_words(&mut self, last_words: &event::LastWords, view: BlockView<'_>) {
        let event::LastWords { excerpt, until, last_message } = last_words;
        let (until, last_message) = (
            view.number(*until),
            last_message.map_or(self.last_message, |index| view.number(index)),
        );
        if let Some(known) = self
            .last_words
            .back_mut()
            .filter(|known| known.words.line == view.number(excerpt.key.line))
        {
            known.until = until;
            return;
        }
        if self.last_words.len() == MOST_LAST_WORDS {
            self.last_words.remove(MOST_LAST_WORDS / 2);
        }
        let finding = Finding::new(None, Weight::Possible);
        let identity = signature::identity(&finding, &view.key_text(excerpt.key));
        self.last_words.push_back(LastWords {
            words: Found::new(finding, excerpt, identity, view),
            until,
            last_message,
        });
    }

    /// Clears some problems of the current step.
    fn clear(&mut self, is_made_up_for: impl Fn(&Found) -> bool) {
        for found in self.store.since(self.step.number) {
            found.is_cleared |= is_made_up_for(found);
        }
    }

    fn tolerate(&mut self, line: usize, stream: u64) {
        for found in self.store.since(self.step.number) {
            if !found.is_cleared && is_just_above(found, line, stream) {
                (found.is_cleared, found.tolerated_at) = (true, Some(line));
            }
        }
    }

    /// The pass of a repeat makes up only for what the test has logged.
    fn clear_test(&mut self, test: &str, is_repeat: bool) {
        let troubled = &self.step.troubled_tests;
        if !troubled.is_empty() && troubled.contains(&short_hash(test)) {
            self.clear(|found| {
                found.test() == Some(test) && (!is_repeat || found.weight() == Weight::Warning)
            });
        }
    }

    /// The CI system has tried again, or gone on, after these lines.
    pub(crate) fn clear_lines(&mut self, lines: RangeInclusive<usize>) {
        for found in self.store.since(0) {
            found.is_cleared |= lines.contains(&found.latest_start) && lines.contains(&found.line);
        }
        self.last_words.retain(|last_words| !lines.contains(&last_words.words.line));
    }

    /// The lines up to this one stand above the log, as a title does. No event can follow.
    pub(crate) fn forget_until(&mut self, line: usize) {
        self.store.forget_until(line);
        self.last_words.retain(|last_words| last_words.words.line > line);
    }

    /// In no order.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Found> {
        self.store.all()
    }

    pub(crate) fn overflows(&self) -> &[Overflow] {
        &self.store.overflows.0
    }

    /// The problems that a summary lists.
    pub(crate) fn into_list(self) -> Vec<Found> {
        self.store.into_list()
    }
}

fn is_just_above(found: &Found, line: usize, stream: u64) -> bool {
    found.latest_end + RETRY_REACH >= line && found.can_be_cleared_from(stream)
}

fn short_hash(test: &str) -> u16 {
    FixedState::default().hash_one(test) as u16
}
