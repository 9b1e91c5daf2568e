//! Reads one log's jobs, one after another.

use std::sync::Arc;

use super::line_sink::LineSink;
use super::masking::mask_and_sign;
use super::open_jobs::{OpenJob, OpenJobs};
use super::preamble::Preamble;
use super::{AnyFormat, AnyReader, Block, Registry};
use crate::analysis::Settings;
use crate::deferred::{Queue, Task};
use crate::job::{FinishedJob, JobNames};
use crate::limits::Overflows;
use crate::model::{ServiceJob, Summary, TestResult};
use crate::text::{Boundary, Part, Stream, by_part};

/// Small enough to stay in the processor's cache from cleaning to parsing.
const PIECE_BYTES: usize = 64 << 10;

/// What the caller says of each job, and wants of it.
pub(super) struct Options {
    pub(super) settings: Settings,
    pub(super) source: String,
    pub(super) names: Option<JobNames>,
    pub(super) service_job: Option<ServiceJob>,
    pub(super) name: Option<String>,
    pub(super) exit_code: Option<i64>,
    pub(super) workspace: Option<String>,
    pub(super) on_test: Option<Box<dyn FnMut(usize, TestResult) + Send>>,
    pub(super) on_line: Option<LineSink>,
}

impl Options {
    pub(super) fn new(registry: &Registry) -> Self {
        Self {
            settings: Settings {
                tools: Arc::clone(&registry.tools),
                secrets: registry.secrets.clone(),
                ..Settings::default()
            },
            source: "-".to_owned(),
            names: None,
            service_job: None,
            name: None,
            exit_code: None,
            workspace: None,
            on_test: None,
            on_line: None,
        }
    }

    /// The same options for a snapshot, of which no callback hears.
    pub(super) fn without_callback(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            source: self.source.clone(),
            names: self.names.clone(),
            service_job: self.service_job.clone(),
            name: self.name.clone(),
            exit_code: self.exit_code,
            workspace: self.workspace.clone(),
            on_test: None,
            on_line: None,
        }
    }

    fn give_results(&mut self, part: usize, results: Vec<TestResult>) {
        if let Some(take) = &mut self.on_test {
            for result in results {
                take(part, result);
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct JobReader {
    stream: Stream,
    jobs: Jobs,
}

impl JobReader {
    pub(super) fn new(format: &AnyFormat, registry: &Registry, options: &Options) -> Self {
        let AnyReader { formats, stream, .. } = registry.reader_for(format);
        let jobs = Jobs {
            formats,
            open: OpenJobs::new(format, 0, &options.settings),
            part: Part::default(),
            preamble: Preamble::default(),
            finishing: Queue::default(),
            tasks: Vec::new(),
            ended: Vec::new(),
        };
        Self { stream, jobs }
    }

    pub(super) fn push(&mut self, chunk: &[u8], options: &mut Options) {
        for job in &mut self.jobs.open.all {
            job.state.analysis.fold_blocks(options.settings.tasks_ahead);
        }
        self.jobs.collect_finished(options.settings.jobs_ahead(), options);
        for piece in chunk.chunks(PIECE_BYTES) {
            self.jobs.feed(self.stream.push_parts(piece, false), options);
        }
    }

    /// The same, and lends the records that were read.
    pub(super) fn push_records(
        &mut self,
        chunk: &[u8],
        is_last: bool,
        options: &mut Options,
    ) -> Block<'_> {
        let (text, boundaries, overflows) = self.stream.push_parts(chunk, is_last);
        self.jobs.feed((text, boundaries, overflows), options);
        Block::new(&self.jobs.formats, (text, boundaries))
    }

    pub(super) fn take_tasks(&mut self) -> Vec<Task> {
        let mut tasks = std::mem::take(&mut self.jobs.tasks);
        for job in &mut self.jobs.open.all {
            tasks.append(&mut job.state.analysis.tasks);
        }
        tasks
    }

    pub(super) fn take_ended(&mut self) -> Vec<Summary> {
        std::mem::take(&mut self.jobs.ended)
    }

    pub(super) fn has_replaced_bytes(&self) -> bool {
        self.stream.has_replaced_bytes()
    }

    /// The log's last records must have been pushed.
    pub(super) fn finish(mut self, options: &mut Options) -> Vec<Summary> {
        self.jobs.open.all[0].state.overflows.add_all(self.stream.overflows());
        if let Some(sink) = &mut options.on_line {
            sink.finish();
        }
        self.jobs.end_part(None, options);
        self.jobs.collect_finished(0, options);
        self.jobs.ended
    }
}

#[derive(Clone)]
struct Jobs {
    formats: Arc<[AnyFormat]>,
    /// The part of the log that is being read, and its jobs. Most parts have one.
    part: Part,
    open: OpenJobs,
    preamble: Preamble,
    /// The jobs that have been read, and whose summaries are being made.
    finishing: Queue<FinishedJob>,
    tasks: Vec<Task>,
    /// The summaries that have not been taken.
    ended: Vec<Summary>,
}

impl Jobs {
    fn feed(
        &mut self,
        (text, boundaries, overflows): (&str, &[Boundary], &mut Overflows),
        options: &mut Options,
    ) {
        // Results go out in the order of the jobs, so a job's last ones cannot wait while the next job is read.
        let jobs_ahead =
            if options.on_test.is_some() { 0 } else { 2 * options.settings.jobs_ahead() };
        for (part, piece) in by_part(text, boundaries) {
            if part.number > self.part.number {
                let own: Vec<_> = overflows
                    .0
                    .extract_if(.., |overflow| overflow.line < piece.first_line)
                    .collect();
                self.open.all[0].state.overflows.add_all(&own);
                self.end_part(Some(part), options);
            }
            self.collect_finished(jobs_ahead, options);
            if part.number == 0 {
                self.preamble.read(piece, self.formats[0].layout.opens);
            }
            self.open.feed(piece, &self.formats[part.layout], &options.settings);
            if let Some(sink) = &mut options.on_line {
                sink.drain(&mut self.open);
            }
            let first = &mut self.open.all[0];
            options.give_results(first.number, first.state.analysis.take_results());
        }
    }

    fn end_part(&mut self, next: Option<Part>, options: &Options) {
        let is_last = next.is_none() && self.open.all.len() == 1;
        let exit_code = options.exit_code.filter(|_| is_last);
        let next = next.unwrap_or(self.part);
        let format = self.formats[std::mem::replace(&mut self.part, next).layout];
        let next_jobs =
            OpenJobs::new(&self.formats[next.layout], self.open.next_number(), &options.settings);
        let preamble_until = std::mem::take(&mut self.preamble).last_line;
        for mut job in std::mem::replace(&mut self.open, next_jobs).all {
            job.driver.finish(&mut job.state);
            if let Some(code) = exit_code {
                job.state.exited(code);
            }
            job.state.preamble_until = preamble_until;
            self.finish_job(job, format, is_last, options);
        }
    }

    fn finish_job(&mut self, job: OpenJob, format: AnyFormat, is_last: bool, options: &Options) {
        let OpenJob { number, mut state, .. } = job;
        state.workspace.clone_from(&options.workspace);
        self.tasks.append(&mut state.analysis.tasks);

        let secrets = options.settings.secrets.clone();
        let (source, names, name) =
            (options.source.clone(), options.names.clone(), options.name.clone());
        let service_job = options.service_job.clone().filter(|_| is_last);
        let task = self.finishing.push(move || {
            let mut job =
                state.finish(format.system(), format.name(), number, service_job.as_ref());
            let summary = &mut job.summary;
            summary.source = source;
            link_neighbours(summary);
            if let Some(names) = names {
                names.apply(summary);
            }
            summary.job = name.or(summary.job.take());
            mask_and_sign(summary, &secrets, &mut job.test_ids);
            job
        });
        if options.settings.tasks_ahead > 0 {
            self.tasks.push(task);
        }
    }

    fn collect_finished(&mut self, most_waiting: usize, options: &mut Options) {
        while let Some(job) = self.finishing.pop(most_waiting) {
            options.give_results(job.summary.part, job.results);
            self.ended.push(job.summary);
        }
    }
}

/// A log that is behind a link points to a file beside it by a link too.
fn link_neighbours(job: &mut Summary) {
    if let Some((folder, _)) = job.source.rsplit_once('/').filter(|_| job.source.contains("://")) {
        for place in job.see.iter_mut().filter(|place| !place.contains(['/', ' '])) {
            *place = format!("{folder}/{place}");
        }
    }
}
