//! Summarizes a log that arrives in chunks.

use std::sync::Arc;
use std::{fmt, io};

use super::masking::mask_and_sign;
use super::preamble::Preamble;
use super::{AnyFormat, AnyReader, Registry};
use crate::format::Driver;
use crate::job::{JobNames, State};
use crate::limits::HEAD_BYTES;
use crate::model::{Summary, TestResult};
use crate::secrets::{Secrets, TestIds};
use crate::text::{Boundary, Part, Stream, by_part};

/// Small enough to stay in the processor's cache from cleaning to searching.
const PIECE_BYTES: usize = 64 << 10;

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
            head: Vec::new(),
            reading: None,
            source: "-".to_owned(),
            names: None,
            wishes: Wishes::default(),
        }
    }

    /// The same, for a log whose format is known.
    pub fn summarizer_for(&self, format: &AnyFormat) -> Summarizer {
        Summarizer { reading: Some(Reading::new(format, self)), ..self.summarizer() }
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
    /// The log so far, until there is enough to detect its format.
    head: Vec<u8>,
    reading: Option<Reading>,
    source: String,
    names: Option<JobNames>,
    wishes: Wishes,
}

/// What the caller says of each job, and wants of it.
#[derive(Default)]
struct Wishes {
    name: Option<String>,
    exit_code: Option<i64>,
    workspace: Option<String>,
    output_bytes: Option<usize>,
    on_test: Option<Box<OnTest>>,
}

type OnTest = dyn FnMut(usize, TestResult) + Send;

impl Summarizer {
    /// Says where the log comes from, for [`Summary::source`].
    #[must_use]
    pub fn with_source(self, source: &str) -> Self {
        Self { source: source.to_owned(), ..self }
    }

    /// Names the job and its steps as the files of its run do.
    #[must_use]
    pub fn with_names(self, names: impl Into<Option<JobNames>>) -> Self {
        Self { names: names.into(), ..self }
    }

    /// Calls `take` with every result that the log names, once it is settled, and with the [`part`](Summary::part) of its job.
    #[must_use]
    pub fn on_test(mut self, take: impl FnMut(usize, TestResult) + Send + 'static) -> Self {
        self.wishes.on_test = Some(Box::new(take));
        self
    }

    /// Names each job, whatever its log says.
    #[must_use]
    pub fn with_job_name<'n>(mut self, name: impl Into<Option<&'n str>>) -> Self {
        self.wishes.name = name.into().map(str::to_owned);
        self
    }

    /// Says how the command ended whose output this is. That settles the outcome of the log's last job.
    #[must_use]
    pub fn with_exit_code(mut self, code: impl Into<Option<i64>>) -> Self {
        self.wishes.exit_code = code.into();
        self
    }

    /// Names the folder that the job had its repository in, for a log that does not. It gives problems their `path`.
    #[must_use]
    pub fn with_workspace<'f>(mut self, folder: impl Into<Option<&'f str>>) -> Self {
        self.wishes.workspace = folder.into().map(str::to_owned);
        self
    }

    /// Keeps each job's lines for [`Summary::take_output`], in about this many bytes of memory.
    #[must_use]
    pub fn with_output(mut self, most_bytes: impl Into<Option<usize>>) -> Self {
        self.wishes.output_bytes = most_bytes.into();
        self
    }

    /// Reads the next bytes of the log.
    pub fn push(&mut self, mut chunk: &[u8]) {
        if self.reading.is_none() {
            let (head, rest) = chunk.split_at(chunk.len().min(HEAD_BYTES - self.head.len()));
            self.head.extend_from_slice(head);
            self.reading = (self.head.len() == HEAD_BYTES).then(|| self.detect());
            chunk = rest;
        }
        if let Some(reading) = &mut self.reading {
            reading.push(chunk, &mut self.wishes);
        }
    }

    /// Takes the jobs that have ended so far, so that a log of many jobs need not be held whole.
    ///
    /// A job has ended once the next begins, and may be given here later than that.
    #[must_use]
    pub fn take_ended(&mut self) -> Vec<Summary> {
        let ended = self.reading.as_mut().map(|it| std::mem::take(&mut it.jobs.ended));
        self.named(ended.unwrap_or_default())
    }

    /// Whether any bytes that were read so far were not UTF-8, and were replaced.
    ///
    /// Unless its format is known, a log is read once [`HEAD_BYTES`] of it have come.
    pub fn has_replaced_bytes(&self) -> bool {
        self.reading.as_ref().is_some_and(|it| it.stream.has_replaced_bytes())
    }

    /// The summary of each job that was not taken before, at the end of the log.
    #[must_use]
    pub fn finish(mut self) -> Vec<Summary> {
        let jobs = self.reading.take().unwrap_or_else(|| self.detect()).finish(&mut self.wishes);
        self.named(jobs)
    }

    /// The same, for a log that is known to break off here. Its last job is not [`complete`](Summary::complete).
    #[must_use]
    pub fn finish_cut_off(self) -> Vec<Summary> {
        let mut jobs = self.finish();
        jobs.last_mut().into_iter().for_each(|last| last.complete = false);
        jobs
    }

    /// Gives jobs the names that the caller knows, and makes them fit to leave the library.
    fn named(&self, jobs: Vec<(Summary, TestIds)>) -> Vec<Summary> {
        let secrets = self.registry.secrets();
        let mut summaries = Vec::new();
        for (mut job, mut test_ids) in jobs {
            job.source.clone_from(&self.source);
            if let Some(names) = &self.names {
                names.apply(&mut job);
            }
            job.job = self.wishes.name.clone().or(job.job);
            mask_and_sign(&mut job, &secrets, &mut test_ids);
            summaries.push(job);
        }
        summaries
    }

    fn detect(&mut self) -> Reading {
        let head = std::mem::take(&mut self.head);
        let mut reading = Reading::new(self.registry.detect(&head), &self.registry);
        reading.push(&head, &mut self.wishes);
        reading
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
        let format = self.reading.as_ref().map(|it| it.jobs.formats[0].name());
        f.debug_struct("Summarizer").field("format", &format).finish_non_exhaustive()
    }
}

struct Reading {
    stream: Stream,
    jobs: Jobs,
}

impl Reading {
    fn new(format: &AnyFormat, registry: &Registry) -> Self {
        let AnyReader { formats, stream } = registry.reader_for(format);
        let secrets = registry.secrets();
        let jobs = Jobs {
            formats,
            driver: format.records.driver(),
            state: State::new(&secrets),
            secrets,
            part: Part::default(),
            preamble: Preamble::default(),
            ended: Vec::new(),
        };
        Self { stream, jobs }
    }

    fn push(&mut self, chunk: &[u8], wishes: &mut Wishes) {
        chunk
            .chunks(PIECE_BYTES)
            .for_each(|piece| self.jobs.feed(self.stream.push_parts(piece, false), wishes));
    }

    fn finish(mut self, wishes: &mut Wishes) -> Vec<(Summary, TestIds)> {
        self.jobs.feed(self.stream.push_parts(&[], true), wishes);
        for overflow in self.stream.overflows() {
            self.jobs.state.overflows.add(overflow.limit, overflow.line, overflow.excess);
        }
        self.jobs.end_job(None, wishes);
        self.jobs.ended
    }
}

struct Jobs {
    formats: Arc<[AnyFormat]>,
    driver: Box<dyn Driver>,
    state: State,
    secrets: Secrets,
    /// The job that is being summarized.
    part: Part,
    preamble: Preamble,
    /// The jobs that have ended, and have not been taken.
    ended: Vec<(Summary, TestIds)>,
}

impl Jobs {
    fn feed(&mut self, (text, boundaries): (&str, &[Boundary]), wishes: &mut Wishes) {
        for (part, piece) in by_part(text, boundaries) {
            if part.number > self.part.number {
                self.end_job(Some(part), wishes);
            }
            if part.number == 0 {
                self.preamble.read(piece, self.formats[0].layout.opens);
            }
            self.give_results(wishes);
            if let Some(most_bytes) = wishes.output_bytes {
                self.state.causes.keep_output(most_bytes);
            }
            self.driver.feed(piece, &mut self.state);
        }
    }

    /// The first call tells the job that they are wanted.
    fn give_results(&mut self, wishes: &mut Wishes) {
        if let Some(take) = &mut wishes.on_test {
            let results = self.state.causes.test_results().get_or_insert_default();
            results.drain(..).for_each(|result| take(self.part.number, result));
        }
    }

    fn end_job(&mut self, next: Option<Part>, wishes: &mut Wishes) {
        let exit_code = wishes.exit_code.filter(|_| next.is_none());
        let next = next.unwrap_or(self.part);
        let driver = self.formats[next.layout].records.driver();
        std::mem::replace(&mut self.driver, driver).finish(&mut self.state);
        if let Some(code) = exit_code {
            self.state.exited(code);
        }
        self.state.causes.skip_until(std::mem::take(&mut self.preamble).last_line);
        self.state.workspace.clone_from(&wishes.workspace);
        self.state.causes.end();
        self.give_results(wishes);
        let ended = std::mem::replace(&mut self.part, next);
        let state = std::mem::replace(&mut self.state, State::new(&self.secrets));
        let format = &self.formats[ended.layout];
        self.ended.push(state.finish(format.system(), format.name(), ended.number));
    }
}
