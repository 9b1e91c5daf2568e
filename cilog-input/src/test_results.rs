//! Reads logs as the results of their tests.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc;

use cilog_core::{Summary, TestResult};

use crate::event::{Event, Sink};
use crate::input::Input;
use crate::log::Log;
use crate::pool::Pool;
use crate::reader::{Reader, Spread};

const BATCH_RESULTS: usize = 1000;

/// Up to 1,000 results of one job's tests.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TestBatch {
    /// The log's name.
    pub source: String,
    /// Which job of that log they are from, from 0.
    pub part: usize,
    /// Never empty.
    pub results: Vec<TestResult>,
}

/// What [`Reader::tests_and_jobs`] gives.
#[derive(Debug, Clone, PartialEq)]
pub enum TestsOrJob {
    /// Some results of the job that comes next.
    Tests(TestBatch),
    /// A job, after all of its results.
    Job(Box<Summary>),
}

impl Reader<'_> {
    /// Gives every result that the logs name. Memory does not grow with their number.
    pub fn tests(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        mut take: impl FnMut(Event<TestBatch>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.tests_and_jobs(inputs, |event| match event {
            Event::Item(TestsOrJob::Tests(batch)) => take(Event::Item(batch)),
            Event::Item(TestsOrJob::Job(_)) => Ok(()),
            Event::Note(message) => take(Event::Note(message)),
            Event::Error(message) => take(Event::Error(message)),
        })
    }

    /// The same, with each job's summary. A job can fail although none of its tests does.
    pub fn tests_and_jobs(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        mut take: impl FnMut(Event<TestsOrJob>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (inputs, progress) = self.find(inputs);
        let work = &|log: &mut Log<'_>, sink: &mut Sink<'_, TestsOrJob>, pool: &Pool<'_>| {
            self.tests_of(log, sink, pool)
        };
        let spread = Spread { inputs_ahead: Spread::LARGE_RESULTS, ..self.spread_of_summaries() };
        self.run(inputs, &progress, spread, work, &mut take)
    }

    fn tests_of(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, TestsOrJob>,
        pool: &Pool<'_>,
    ) -> io::Result<()> {
        let chosen = self.choose(log, sink)?;
        if chosen.is_nothing() {
            return Ok(());
        }
        let (sender, settled) = mpsc::channel::<(usize, TestResult)>();
        let summarizer = self
            .summarizer(log, sink)?
            .on_test(move |part, result| _ = sender.send((part, result)));
        let source = self.registry.mask(log.source).into_owned();
        let mut results =
            Results { source, waiting: VecDeque::new(), part: chosen.first_from(0), named: 0 };
        let mut counted = 0;
        self.feed(log, summarizer, sink, pool, |jobs, sink| {
            results
                .waiting
                .extend(settled.try_iter().filter(|(part, result)| chosen.has(*part, result.line)));
            for job in jobs {
                while results.waiting_of_job() > 0 {
                    results.give_batch(sink)?;
                }
                if let Some(tests) = &job.tests {
                    let totals = [tests.passed, tests.failed, tests.skipped, tests.flaky];
                    counted += totals.map(u128::from).iter().sum::<u128>();
                }
                results.part = chosen.first_from(job.part + 1);
                sink.item(TestsOrJob::Job(Box::new(job)))?;
            }
            while results.waiting_of_job() == BATCH_RESULTS {
                results.give_batch(sink)?;
            }
            Ok(())
        })?;
        if counted > results.named {
            let unnamed = counted - results.named;
            sink.note(log.source, format_args!("the log counts tests that it does not name ({unnamed}); `cilog summary` has the totals"))?;
        }
        Ok(())
    }
}

/// The results of one log, on their way out.
struct Results {
    source: String,
    /// Each with the part of its job.
    waiting: VecDeque<(usize, TestResult)>,
    /// The first job whose summary has not been given.
    part: usize,
    /// How many have been given.
    named: u128,
}

impl Results {
    /// How many of that job's results are waiting, up to a batch.
    fn waiting_of_job(&self) -> usize {
        self.waiting.partition_point(|(part, _)| *part == self.part).min(BATCH_RESULTS)
    }

    fn give_batch(&mut self, sink: &mut Sink<'_, TestsOrJob>) -> io::Result<()> {
        let count = self.waiting_of_job();
        self.named += count as u128;
        let results = self.waiting.drain(..count).map(|(_, result)| result).collect();
        sink.item(TestsOrJob::Tests(TestBatch {
            source: self.source.clone(),
            part: self.part,
            results,
        }))
    }
}
