//! Summarizes a log that arrives in chunks.

use std::{fmt, io};

use super::jobs::{JobReader, Options};
use super::{AnyFormat, Registry};
use crate::analysis::MeaningWatcher;
use crate::deferred::Task;
use crate::job::JobNames;
use crate::limits::HEAD_BYTES;
use crate::model::{Summary, TestResult};
use crate::recognise::LineWatcher;

impl Registry {
    /// Detects a log's format, and summarizes each job in it. Any input has at least one.
    #[must_use]
    pub fn summarize(&self, log: &[u8]) -> Vec<Summary> {
        let mut summarizer = self.summarizer_for(self.detect(log));
        summarizer.push(log);
        summarizer.finish()
    }

    /// Does what [`Self::summarize`] does, for a log that arrives in chunks.
    pub fn summarizer(&self) -> Summarizer {
        Summarizer {
            registry: self.clone(),
            format: None,
            head: Vec::new(),
            options: Options::new(self),
            reader: None,
        }
    }

    /// The same, for a log whose format is known.
    pub fn summarizer_for(&self, format: &AnyFormat) -> Summarizer {
        Summarizer { format: Some(*format), ..self.summarizer() }
    }
}

/// Is pushed a log's bytes, and summarizes its jobs. The result does not depend on where the chunks end.
///
/// Bad input is no error, and memory does not grow with the job's output.
///
/// ```
/// let mut summarizer = cilog_core::Registry::new().summarizer();
/// summarizer.push(b"make: Nothing to ");
/// summarizer.push(b"be done\n");
/// assert_eq!(summarizer.finish()[0].outcome, cilog_core::Outcome::Unknown);
/// ```
pub struct Summarizer {
    registry: Registry,
    format: Option<AnyFormat>,
    /// The log so far, until there is enough to detect its format.
    head: Vec<u8>,
    options: Options,
    reader: Option<JobReader>,
}

impl Summarizer {
    /// Says where the log comes from, for [`Summary::source`].
    #[must_use]
    pub fn with_source(mut self, source: &str) -> Self {
        self.options.source = source.to_owned();
        self
    }

    /// Names the job and its steps as the files of its run do.
    #[must_use]
    pub fn with_names(mut self, names: impl Into<Option<JobNames>>) -> Self {
        self.options.names = names.into();
        self
    }

    /// Calls `take` with every result that the log names, once it is settled, and with the [`part`](Summary::part) of its job.
    #[must_use]
    pub fn on_test(mut self, take: impl FnMut(usize, TestResult) + Send + 'static) -> Self {
        self.options.on_test = Some(Box::new(take));
        self.options.settings.wants_results = true;
        self
    }

    /// Names each job, whatever its log says.
    #[must_use]
    pub fn with_job_name<'n>(mut self, name: impl Into<Option<&'n str>>) -> Self {
        self.options.name = name.into().map(str::to_owned);
        self
    }

    /// Says how the command ended whose output this is. That settles the outcome of the log's last job.
    #[must_use]
    pub fn with_exit_code(mut self, code: impl Into<Option<i64>>) -> Self {
        self.options.exit_code = code.into();
        self
    }

    /// Names the folder that the job had its repository in, for a log that does not. It gives problems their `path`.
    #[must_use]
    pub fn with_workspace<'f>(mut self, folder: impl Into<Option<&'f str>>) -> Self {
        self.options.workspace = folder.into().map(str::to_owned);
        self
    }

    /// Keeps each job's lines for [`Summary::take_output`], in about this many bytes of memory.
    #[must_use]
    pub fn with_output(mut self, most_bytes: impl Into<Option<usize>>) -> Self {
        self.options.settings.output_bytes = most_bytes.into();
        self
    }

    /// Lets so many blocks of lines, and a few times as many jobs, wait for the caller's threads, which get them from [`Self::take_tasks`].
    #[doc(hidden)]
    #[must_use]
    pub fn with_tasks_ahead(mut self, count: usize) -> Self {
        self.options.settings.tasks_ahead = count;
        self
    }

    #[doc(hidden)]
    pub fn take_tasks(&mut self) -> Vec<Task> {
        self.reader.as_mut().map(JobReader::take_tasks).unwrap_or_default()
    }

    /// For `cilog try`: each line of output goes to the watcher, and to no tool.
    #[doc(hidden)]
    #[must_use]
    pub fn with_line_watcher(mut self, watcher: LineWatcher) -> Self {
        self.options.settings.line_watcher = Some(watcher);
        self
    }

    /// For `cilog try`: the watcher is told of each of the format's meanings that takes effect.
    #[doc(hidden)]
    #[must_use]
    pub fn with_meaning_watcher(mut self, watcher: MeaningWatcher) -> Self {
        self.options.settings.meaning_watcher = Some(watcher);
        self
    }

    /// Reads the next bytes of the log.
    pub fn push(&mut self, mut chunk: &[u8]) {
        if self.reader.is_none() {
            if self.format.is_none() {
                let (head, rest) = chunk.split_at(chunk.len().min(HEAD_BYTES - self.head.len()));
                self.head.extend_from_slice(head);
                chunk = rest;
            }
            if self.format.is_some() || self.head.len() == HEAD_BYTES {
                self.reader = Some(self.start_reading());
            }
        }
        if let Some(reader) = &mut self.reader {
            reader.push(chunk, &mut self.options);
        }
    }

    /// Takes the jobs that have ended so far, so that a log of many jobs need not be held whole.
    ///
    /// A job has ended once the next begins, and may be given here later than that.
    #[must_use]
    pub fn take_ended(&mut self) -> Vec<Summary> {
        self.reader.as_mut().map(JobReader::take_ended).unwrap_or_default()
    }

    /// Whether any bytes that were read so far were not UTF-8, and were replaced.
    ///
    /// Unless its format is known, a log is read once [`HEAD_BYTES`] of it have come.
    pub fn has_replaced_bytes(&self) -> bool {
        self.reader.as_ref().is_some_and(JobReader::has_replaced_bytes)
    }

    /// The summary of each job that was not taken before, at the end of the log.
    #[must_use]
    pub fn finish(mut self) -> Vec<Summary> {
        let reader = self.reader.take().unwrap_or_else(|| self.start_reading());
        reader.finish(&mut self.options)
    }

    /// The same, for a log that is known to break off here. Its last job is not [`complete`](Summary::complete).
    #[must_use]
    pub fn finish_cut_off(self) -> Vec<Summary> {
        let mut jobs = self.finish();
        if let Some(last) = jobs.last_mut() {
            last.complete = false;
        }
        jobs
    }

    fn start_reading(&mut self) -> JobReader {
        let head = std::mem::take(&mut self.head);
        let format = self.format.get_or_insert_with(|| *self.registry.detect(&head));
        let mut reader = JobReader::new(format, &self.registry, &self.options);
        reader.push(&head, &mut self.options);
        reader
    }
}

/// Writing is pushing, and never fails.
impl io::Write for Summarizer {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        self.push(chunk);
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for Summarizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = self.format.as_ref().map(AnyFormat::name);
        f.debug_struct("Summarizer").field("format", &format).finish_non_exhaustive()
    }
}
