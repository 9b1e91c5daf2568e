//! Reads logs as the results of their tests.

use std::io;
use std::sync::mpsc;

use cilog_core::TestResult;

use crate::event::{Event, Sink};
use crate::folder::Input;
use crate::log::Log;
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

impl Reader<'_> {
    /// Gives every result that the logs name. Memory does not grow with their number.
    pub fn tests(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        mut take: impl FnMut(Event<TestBatch>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (inputs, progress) = self.find(inputs);
        let work =
            &|log: &mut Log<'_>, sink: &mut Sink<'_, TestBatch>, _: &_| self.tests_of(log, sink);
        self.run(inputs, &progress, Spread::LARGE_RESULTS, work, &mut take)
    }

    fn tests_of(&self, log: &mut Log<'_>, sink: &mut Sink<'_, TestBatch>) -> io::Result<()> {
        let (sender, settled) = mpsc::channel();
        let summarizer = self
            .summarizer(log, sink)?
            .on_test(move |part, result| _ = sender.send((part, result)));
        let source = log.source;
        let batch_of = |part| TestBatch { source: source.to_owned(), part, results: Vec::new() };
        let (mut batch, mut unnamed) = (batch_of(0), 0);
        self.feed(log, summarizer, sink, |jobs, sink| {
            for (part, result) in settled.try_iter() {
                unnamed -= 1;
                if batch.part != part || batch.results.len() == BATCH_RESULTS {
                    give(std::mem::replace(&mut batch, batch_of(part)), sink)?;
                }
                batch.results.push(result);
            }
            let totals = jobs
                .iter()
                .flat_map(|job| &job.tests)
                .flat_map(|it| [it.passed, it.failed, it.skipped, it.flaky]);
            unnamed += totals.map(i128::from).sum::<i128>();
            Ok(())
        })?;
        give(batch, sink)?;
        match unnamed {
            ..=0 => Ok(()),
            _ => sink.note(source, format_args!("the log counts tests that it does not name ({unnamed}); `cilog summary` has the totals")),
        }
    }
}

fn give(batch: TestBatch, sink: &mut Sink<'_, TestBatch>) -> io::Result<()> {
    if batch.results.is_empty() { Ok(()) } else { sink.item(batch) }
}
