//! Folds what runners say of their tests into one result a test and run, and into a job's totals, in bounded memory.

mod naming;
mod run;
mod test;
mod totals;

use std::collections::BTreeMap;

pub(crate) use self::naming::Names;
use self::run::Run;
use self::test::Test;
pub(crate) use self::test::{Failure, Named};
use crate::limits::{FAILED_TESTS, Limit, Overflows};
use crate::model::{TestResult, TestStatus, Tests};
use crate::secrets::{Secrets, TestIds};
use crate::tools::Tally;

/// This many runners can be at work at once.
const OPEN_RUNS: usize = 64;
/// Past about so many bytes of results, these are settled without waiting for their runs to end.
const HELD_BYTES: usize = 8 << 20;

/// A runner: a family of tools in one stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Runner {
    pub(crate) stream: u64,
    pub(crate) family: usize,
}

#[derive(Debug)]
pub(crate) enum RunEvent<'t> {
    Start,
    Package,
    PackageEnd { name: &'t str, joins: &'static str },
    Test(Named<'t>),
    Tally(Tally),
}

/// What is settled.
#[derive(Debug, Default)]
pub(crate) struct Settled {
    tests: Option<Tests>,
    /// Every result, if they are wanted.
    pub(crate) results: Option<Vec<TestResult>>,
    /// By a problem's first line: its test's id, and whether that test failed in the end.
    pub(crate) problems: BTreeMap<usize, (String, bool)>,
    overflows: Overflows,
    pub(crate) secrets: Secrets,
    pub(crate) test_ids: TestIds,
}

impl Settled {
    fn add(&mut self, test: Test, status: TestStatus) {
        let failures = &mut self.tests.get_or_insert_default().failures;
        let is_failure = !matches!(status, TestStatus::Passed | TestStatus::Skipped);
        let mut result = test.into_result(status);
        self.secrets.mask_test(&mut result, &mut self.test_ids);
        if is_failure && failures.len() < FAILED_TESTS {
            failures.push(TestResult { details: Default::default(), ..result.clone() });
        } else if is_failure {
            self.overflows.add(Limit::FailedTests, result.line, 1);
        }
        if let Some(results) = &mut self.results {
            results.push(result);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Runs {
    open: Vec<(Runner, Run)>,
    pub(crate) settled: Settled,
}

impl Runs {
    pub(crate) fn take(&mut self, runner: Runner, event: RunEvent<'_>) {
        let index =
            self.open.iter().rposition(|(known, _)| *known == runner).unwrap_or_else(|| {
                if self.open.len() == OPEN_RUNS {
                    self.open.remove(0).1.end(&mut self.settled);
                }
                self.open.push((runner, Run::default()));
                self.open.len() - 1
            });
        let run = &mut self.open[index].1;
        if run.is_over_at(&event) {
            std::mem::take(run).end(&mut self.settled);
        }
        match event {
            RunEvent::Start => {}
            RunEvent::Package => run.start_package(),
            RunEvent::PackageEnd { name, joins } => {
                run.put_in_package(name, joins);
                std::mem::take(run).end(&mut self.settled);
                self.settled.tests.get_or_insert_default();
            }
            RunEvent::Test(named) => run.add(named),
            RunEvent::Tally(tally) => run.add_tally(tally),
        }
        if self.open.iter().map(|(_, run)| run.bytes).sum::<usize>() > HELD_BYTES {
            self.open.iter_mut().for_each(|(_, run)| run.make_room(&mut self.settled));
        }
    }

    /// No run outlasts its step.
    pub(crate) fn end_all(&mut self) {
        self.open.drain(..).for_each(|(_, run)| run.end(&mut self.settled));
    }

    pub(crate) fn totals(&mut self, overflows: &mut Overflows) -> Option<Tests> {
        self.settled.overflows.0.iter().for_each(|it| overflows.add(it.limit, it.line, it.excess));
        let mut tests = self.settled.tests.take()?;
        tests.failures.sort_by_key(|test| test.line);
        Some(tests)
    }
}
