//! Reads logs as the summaries of their jobs.

use std::collections::BTreeSet;
use std::io;

use cilog_core::{Registry, Summarizer, Summary};

use crate::event::{Event, Message, Sink};
use crate::input::Input;
use crate::log::{Chunk, Log, NOT_UTF8};
use crate::pool::Pool;
use crate::reader::{Reader, Spread};

/// The jobs in a log, an archive or a folder.
///
/// The error is the first file that cannot be read to its end. [`Reader::summarize`] goes on past
/// it, and also tells which files it skips.
pub fn summarize(registry: &Registry, input: impl Into<Input>) -> Result<Vec<Summary>, Message> {
    let (mut jobs, mut first_error) = (Vec::new(), None);
    // Only the closure can fail, and it keeps its reason.
    _ = Reader::new(registry).summarize([input], |event| {
        match event {
            Event::Item(job) => jobs.push(job),
            Event::Note(_) => {}
            Event::Error(error) => first_error = Some(error),
        }
        first_error.as_ref().map_or(Ok(()), |_| Err(io::ErrorKind::Other.into()))
    });
    first_error.map_or(Ok(jobs), Err)
}

impl Reader<'_> {
    /// Gives the summary of each job.
    pub fn summarize(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        mut take: impl FnMut(Event<Summary>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (inputs, progress) = self.find(inputs);
        let work = &|log: &mut Log<'_>, sink: &mut Sink<'_, Summary>, pool: &Pool<'_>| {
            self.summarize_log(log, sink, pool)
        };
        self.run(inputs, &progress, self.spread_of_summaries(), work, &mut take)
    }

    pub(crate) fn summarize_log(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, Summary>,
        pool: &Pool<'_>,
    ) -> io::Result<()> {
        let summarizer = self.summarizer(log, sink)?;
        self.feed(log, summarizer, sink, pool, give)
    }

    pub(crate) fn summarizer<T>(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<Summarizer> {
        // A download or a pipe that failed would otherwise pass for a job without a verdict.
        if log.head().is_empty() && log.about.service_job.is_none() && log.about.exit_code.is_none()
        {
            sink.note(log.source, "it is empty")?;
        }
        let summarizer = self.registry.summarizer_for(self.format_for_summary(log, sink)?);
        let summarizer = summarizer.with_source(log.source).with_names(log.about.names.cloned());
        let summarizer = summarizer.with_service_job(log.about.service_job.cloned());
        let summarizer = summarizer.with_job_name(self.job_name).with_exit_code(self.exit_code);
        let workspace = self.checkout.and_then(|checkout| checkout.folder.to_str());
        Ok(summarizer.with_workspace(workspace).with_output(self.output_bytes))
    }

    /// Calls `give` after each chunk, with the jobs that have ended.
    pub(crate) fn feed<T>(
        &self,
        log: &mut Log<'_>,
        summarizer: Summarizer,
        sink: &mut Sink<'_, T>,
        pool: &Pool<'_>,
        mut give: impl FnMut(Vec<Summary>, &mut Sink<'_, T>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut reported_rules = BTreeSet::new();
        let mut give = |mut jobs: Vec<Summary>, sink: &mut Sink<'_, T>| {
            jobs.retain(|job| self.takes(job));
            for job in &mut jobs {
                for (place, message) in job.unconverted() {
                    if reported_rules.insert(*place) {
                        sink.note(&job.source, format!("{place}: {message}"))?;
                    }
                }
                if let Some(checkout) = &self.checkout {
                    checkout.drop_missing_paths(job);
                }
                if let Some(watcher) = self.on_job {
                    watcher(job);
                }
            }
            give(jobs, sink)
        };
        let other_threads = pool.threads.min(Spread::THREADS_A_SUMMARY - 1);
        let mut summarizer =
            summarizer.with_tasks_ahead(if other_threads > 0 { other_threads + 1 } else { 0 });
        loop {
            match log.next_chunk() {
                Chunk::Bytes(bytes) => summarizer.push(bytes),
                Chunk::Pause => {}
                Chunk::End => break,
            }
            for task in summarizer.take_tasks() {
                pool.spawn(|| task.run());
            }
            give(summarizer.take_ended(), sink)?;
            self.go_on()?;
        }
        if summarizer.has_replaced_bytes() {
            sink.note(log.source, NOT_UTF8)?;
        }
        if let Some(exit_code) = log.about.exit_code {
            summarizer = summarizer.with_exit_code(*exit_code.wait());
        }
        let mut jobs =
            if log.has_ended_early() { summarizer.finish_cut_off() } else { summarizer.finish() };
        // A job that a limit cuts short could be anything.
        jobs.truncate(jobs.len() - usize::from(log.is_refused()));
        give(jobs, sink)
    }
}

fn give(jobs: Vec<Summary>, sink: &mut Sink<'_, Summary>) -> io::Result<()> {
    for job in jobs {
        for overflow in &job.overflows {
            sink.note(&job.source, overflow)?;
        }
        sink.item(job)?;
    }
    Ok(())
}
