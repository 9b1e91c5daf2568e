//! Folds what runners say of their tests into one result for each test and run, and into a job's totals.
//!
//! A log often names a test several times: when it runs, above its details, and in a recap. So a test stays open
//! until its run ends. Only then is it settled, and counted.

mod naming;
mod run;
mod settled;
mod short_names;
mod test;
mod totals;

use std::collections::{HashMap, VecDeque};

use cilog_meaning::TestVerdict;
use foldhash::fast::FixedState;

use self::naming::Names;
use self::run::{Run, Size};
pub(crate) use self::settled::{FailedTest, Settled};
pub(crate) use self::short_names::words_of_id;
use self::test::{Failure, Mention};
use crate::event::{Event, EventKind, Runner, TestLine};
use crate::limits::{Limit, OPEN_TEST_BYTES, OPEN_TESTS, TEST_STREAMS};
use crate::model::Weight;
use crate::recognise::stream_id;
use crate::view::BlockView;

/// So many of the latest lines that tests have logged are remembered.
const LOGGED_LINES: usize = 40;

#[derive(Debug, Clone, Default)]
pub(crate) struct TestRuns {
    /// By the id of each stream, the runners that are at work in it.
    streams: HashMap<u64, Vec<OpenRunner>, FixedState>,
    /// The sum of their runs' sizes.
    size: Size,
    /// What tests have logged, each with the test's name. If the test then fails, that is its failure.
    logged: VecDeque<(String, Failure)>,
    /// The id of the latest test.
    id: String,
    pub(crate) settled: Settled,
}

#[derive(Debug, Clone)]
struct OpenRunner {
    tool: usize,
    first_line: usize,
    names: Names,
    run: Run,
}

impl TestRuns {
    pub(crate) fn new(settled: Settled) -> Self {
        Self { settled, ..Self::default() }
    }

    /// For a test's result, it gives that test's id.
    pub(crate) fn take(&mut self, event: &Event, view: BlockView<'_>) -> Option<&str> {
        let line = view.number(event.line);
        match &event.kind {
            EventKind::Test(test) => return self.take_test(test, event.runner, line, view),
            EventKind::Problem(occurrence) => {
                if let (Weight::Warning, Some(test)) =
                    (occurrence.finding.weight, &occurrence.finding.test)
                {
                    if self.logged.len() == LOGGED_LINES {
                        self.logged.pop_front();
                    }
                    let failure = Failure::new(occurrence, view, self.settled.wants_results());
                    self.logged
                        .push_back((test.clone(), Failure { weight: Weight::Decisive, ..failure }));
                }
            }
            EventKind::RunStart => {
                self.change(event.runner, line, |runner, settled| runner.run.end(settled))
            }
            EventKind::Suite { name, depth } => self.change(event.runner, line, |runner, _| {
                runner.names.enter_suite(view.secrets.kept(view.text(*name)), *depth, line);
            }),
            EventKind::Package { name, program, joins } => {
                self.change(event.runner, line, |runner, settled| {
                    runner.names.enter_package(
                        view.secrets.kept(view.text(*name)),
                        *program,
                        joins,
                        line,
                    );
                    runner.run.start_package(settled);
                })
            }
            EventKind::PackageEnd { name, joins } => {
                self.change(event.runner, line, |runner, settled| {
                    runner.run.end_package(&view.secrets.kept(view.text(*name)), joins, settled);
                })
            }
            EventKind::Tally(tally) => self.change(event.runner, line, |runner, settled| {
                if !tally.is_part {
                    runner.names.end_run();
                }
                runner.run.add_tally(**tally, settled);
            }),
            _ => {}
        }
        None
    }

    fn take_test(
        &mut self,
        test: &TestLine,
        runner: Runner,
        line: usize,
        view: BlockView<'_>,
    ) -> Option<&str> {
        let wants_results = self.settled.wants_results();
        let inner_failures =
            test.stream.and_then(|name| self.end_stream(stream_id(runner.stream, view.text(name))));
        let (mut id, mut logged) = (std::mem::take(&mut self.id), std::mem::take(&mut self.logged));
        let mut is_test = false;
        self.change(runner, line, |runner, settled| {
            let Some(place) = runner.names.write_id(test, line, view, &mut id) else { return };
            let mut failures = Vec::new();
            if let Some(occurrence) = &test.failure {
                failures.push(Failure::new(occurrence, view, wants_results));
            }
            if test.verdict == TestVerdict::Failed
                && let Some(index) = logged.iter().rposition(|(name, _)| *name == id)
            {
                failures.extend(logged.remove(index).map(|(_, failure)| failure));
            }
            // An outer test that failed though all inside it passed, as by a crash, is a result of its own.
            let only_holds_tests = inner_failures
                .is_some_and(|count| count > 0 || test.verdict == TestVerdict::Passed);
            runner.run.add(
                Mention { id: &id, place, line, test, failures, only_holds_tests, view },
                settled,
            );
            is_test = true;
        });
        (self.id, self.logged) = (id, logged);
        is_test.then_some(&self.id)
    }

    /// Changes a runner's state, and keeps all within the limits.
    #[inline]
    fn change(
        &mut self,
        runner: Runner,
        line: usize,
        change: impl FnOnce(&mut OpenRunner, &mut Settled),
    ) {
        if self.streams.len() >= TEST_STREAMS && !self.streams.contains_key(&runner.stream) {
            self.settled.overflows.add(Limit::TestStreams, line, self.streams.len());
            self.end_all();
        }
        let runners = self.streams.entry(runner.stream).or_default();
        let index = runners.iter().position(|open| open.tool == runner.tool).unwrap_or_else(|| {
            let (names, run) = Default::default();
            runners.push(OpenRunner { tool: runner.tool, first_line: line, names, run });
            runners.len() - 1
        });
        let open = &mut runners[index];
        self.size -= open.run.size;
        change(open, &mut self.settled);
        self.size += open.run.size;
        if self.size.tests > OPEN_TESTS || self.size.bytes > OPEN_TEST_BYTES {
            self.make_room(line);
        }
    }

    #[cold]
    fn make_room(&mut self, line: usize) {
        let before = std::mem::take(&mut self.size);
        let mut runners: Vec<&mut OpenRunner> = self.streams.values_mut().flatten().collect();
        runners.sort_by_key(|runner| (runner.first_line, runner.tool));
        for runner in runners {
            runner.run.settle_early(&mut self.settled);
            self.size += runner.run.size;
        }
        self.settled.overflows.add(Limit::OpenTests, line, before.tests - self.size.tests);
    }

    /// Ends the runs in an outer test's own output. If they had any tests, it gives how many of those failed.
    fn end_stream(&mut self, stream: u64) -> Option<u64> {
        let (all_before, failed_before) = self.settled.counts();
        for mut runner in self.streams.remove(&stream)? {
            self.size -= runner.run.size;
            runner.run.end(&mut self.settled);
        }
        let (all, failed) = self.settled.counts();
        (all > all_before).then(|| failed - failed_before)
    }

    /// No run outlasts its step.
    pub(crate) fn end_all(&mut self) {
        let mut runners: Vec<OpenRunner> =
            self.streams.drain().flat_map(|(_, runners)| runners).collect();
        runners.sort_by_key(|runner| (runner.first_line, runner.tool));
        for mut runner in runners {
            runner.run.end(&mut self.settled);
        }
        self.size = Size::default();
        self.logged.clear();
    }
}
