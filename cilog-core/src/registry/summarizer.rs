//! Summarizes a log that arrives in chunks.

use std::borrow::Cow;
use std::{fmt, io};

use super::detector::Detector;
use super::jobs::{JobReader, Options};
use super::line_sink::LineSink;
use super::{AnyFormat, Block, Registry};
use crate::analysis::MeaningWatcher;
use crate::deferred::Task;
use crate::job::JobNames;
use crate::model::{OutputLine, ServiceJob, Summary, TestResult};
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
            detector: Detector::default(),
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
    detector: Detector,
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

    /// Says what the job's service knows of it. That is about the log's last job, and wins over what is inferred.
    #[must_use]
    pub fn with_service_job(mut self, job: impl Into<Option<ServiceJob>>) -> Self {
        self.options.service_job = job.into();
        self
    }

    /// Calls `take` with every result that the log names, once it is settled, and with the [`part`](Summary::part) of its job.
    #[must_use]
    pub fn on_test(mut self, take: impl FnMut(usize, TestResult) + Send + 'static) -> Self {
        self.options.on_test = Some(Box::new(take));
        self.options.settings.wants_results = true;
        self
    }

    /// Calls `take` with every line of the log, in order, and with the [`part`](Summary::part) of its job.
    ///
    /// A line comes without the CI system's prefix, masked, and with the number that a summary uses.
    #[must_use]
    pub fn on_line(mut self, take: impl FnMut(usize, OutputLine) + Send + 'static) -> Self {
        self.options.on_line =
            Some(LineSink::new(Box::new(take), self.options.settings.secrets.clone()));
        self.options.settings.wants_lines = true;
        self
    }

    /// For a caller who wants only the lines: no tool reads them, so no error and no test is found.
    #[doc(hidden)]
    #[must_use]
    pub fn without_tools(mut self) -> Self {
        self.options.settings.tools = std::sync::Arc::default();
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
    pub fn push(&mut self, chunk: &[u8]) {
        if let Some((reader, bytes, options)) = self.ready(chunk, false) {
            reader.push(&bytes, options);
        }
    }

    /// The same, and gives the records that `chunk` makes whole, as an [`AnyReader`](crate::AnyReader) would. They are not masked.
    pub fn push_records(&mut self, chunk: &[u8]) -> Block<'_> {
        self.read_records(chunk, false)
    }

    /// The jobs as if the log were cut off here: what [`Self::finish`] would give now. It changes nothing that comes after.
    ///
    /// Its cost does not grow with the log, as long as the jobs that have ended are [taken](Self::take_ended).
    ///
    /// ```
    /// let mut summarizer = cilog_core::Registry::new().summarizer().with_exit_code(1);
    /// summarizer.push(b"no flour\n");
    /// assert_eq!(summarizer.snapshot()[0].causes[0].text, "no flour");
    /// summarizer.push(b"no oven\n");
    /// assert_eq!(summarizer.finish()[0].causes[0].text, "no oven");
    /// ```
    #[must_use]
    pub fn snapshot(&self) -> Vec<Summary> {
        let copy = Self {
            registry: self.registry.clone(),
            format: self.format,
            detector: self.detector.clone(),
            options: self.options.without_callback(),
            reader: self.reader.clone(),
        };
        copy.finish()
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
    /// A log is read only once its format is [known](crate::AnyReader::format).
    pub fn has_replaced_bytes(&self) -> bool {
        self.reader.as_ref().is_some_and(JobReader::has_replaced_bytes)
    }

    /// The summary of each job that was not taken before, at the end of the log.
    #[must_use]
    pub fn finish(mut self) -> Vec<Summary> {
        _ = self.read_records(&[], true);
        self.into_jobs()
    }

    /// The same, with the last records.
    pub fn finish_records(mut self) -> (Block<'static>, Vec<Summary>) {
        (self.read_records(&[], true).into_owned(), self.into_jobs())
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

    fn read_records(&mut self, chunk: &[u8], is_last: bool) -> Block<'_> {
        match self.ready(chunk, is_last) {
            Some((reader, bytes, options)) => reader.push_records(&bytes, is_last, options),
            None => Block::empty(),
        }
    }

    fn into_jobs(mut self) -> Vec<Summary> {
        self.reader.map(|reader| reader.finish(&mut self.options)).unwrap_or_default()
    }

    /// The reader and the bytes that it has not had yet, once the format is known.
    fn ready<'c>(
        &mut self,
        chunk: &'c [u8],
        is_last: bool,
    ) -> Option<(&mut JobReader, Cow<'c, [u8]>, &mut Options)> {
        let (format, bytes) = match self.format {
            Some(format) => (format, chunk.into()),
            None => self.detector.push(chunk, is_last, &self.registry)?,
        };
        self.format = Some(format);
        let reader = self
            .reader
            .get_or_insert_with(|| JobReader::new(&format, &self.registry, &self.options));
        Some((reader, bytes, &mut self.options))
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
