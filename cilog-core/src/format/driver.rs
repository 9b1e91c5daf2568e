//! Feeds a format's records to its summary type.

use std::marker::PhantomData;

use super::meanings::MeaningReader;
use super::{Format, starts_of};
use crate::job::{Job, State};
use crate::matches::Meanings;
use crate::record::Entry;
use crate::text::{Frames, LineRule, Piece, count_lines};

/// A small state machine that tells a [`Job`] what each record of type `R` means.
///
/// Name it in `#[cilog(summary = ..)]`. A new one is made for each job. Derive `Clone` too: without it, a
/// [snapshot](crate::Summarizer::snapshot) lacks the last record and what [`Self::finish`] would say.
///
/// ```
/// use cilog_core::{Format, Job, Outcome, PlainLine, Registry, Summarize};
///
/// #[derive(Format)]
/// #[cilog(name = "plain", grammar = "plain.pest", record = PlainLine, summary = Events)]
/// struct Script;
///
/// #[derive(Clone, Default)]
/// struct Events;
///
/// impl Summarize<PlainLine<'_>> for Events {
///     fn record(&mut self, line: &PlainLine<'_>, job: &mut Job<'_>) {
///         match line.0 {
///             "done" => job.verdict(Outcome::Success),
///             text => job.output(text),
///         }
///     }
/// }
///
/// let jobs = Registry::new().with::<Script>().summarize(b"working\ndone\n");
/// assert_eq!(jobs[0].outcome, Outcome::Success);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not summarize this format's records",
    note = "implement `cilog_core::Summarize<Line<'_>>` for it, where `Line` is the format's `record`"
)]
pub trait Summarize<R>: Default + Send + 'static {
    /// Is called with each record, in order.
    fn record(&mut self, record: &R, job: &mut Job<'_>);

    /// Is called with text that matches no record, which by default is the job's output.
    fn unparsed(&mut self, text: &str, job: &mut Job<'_>) {
        job.output(text);
    }

    /// Is called at the end of the job's text, which may be cut off.
    fn finish(&mut self, _job: &mut Job<'_>) {}
}

/// For a format without a summary type. Nothing of its log is known to be missing.
#[derive(Clone, Default)]
pub(crate) struct OnlyOutput;

impl<R> Summarize<R> for OnlyOutput {
    fn record(&mut self, _: &R, job: &mut Job<'_>) {
        job.output(job.text());
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        job.saw_start();
        job.saw_end();
    }
}

/// A summary type, with its format's type erased.
pub trait Driver: Send {
    /// Reads some whole records.
    fn feed(&mut self, piece: Piece<'_>, state: &mut State);
    /// Whether some records name jobs that run side by side.
    fn has_parallel_jobs(&self) -> bool;
    /// The name of that job, if this record has one.
    fn job_of<'t>(&mut self, record: &'t str) -> Option<&'t str>;
    /// Ends the job.
    fn finish(&mut self, state: &mut State);
    /// One that goes on from here, for a snapshot.
    fn fork(&self) -> Box<dyn Driver>;
}

impl Clone for Box<dyn Driver> {
    fn clone(&self) -> Self {
        self.fork()
    }
}

/// `CloneOf::<S>::CLONE` is the inherent constant if `S` is `Clone`, and else that of [`NoClone`].
#[allow(missing_debug_implementations)]
pub struct CloneOf<S>(PhantomData<S>);

impl<S: Clone> CloneOf<S> {
    #[doc(hidden)]
    pub const CLONE: Option<fn(&S) -> S> = Some(S::clone);
}

#[allow(missing_docs)]
pub trait NoClone<S> {
    const CLONE: Option<fn(&S) -> S> = None;
}

impl<S> NoClone<S> for CloneOf<S> {}

/// Stands in for a summary type that cannot be cloned. A new one would misread a record from the middle of a job.
struct Stopped;

impl Driver for Stopped {
    fn feed(&mut self, _: Piece<'_>, _: &mut State) {}

    fn has_parallel_jobs(&self) -> bool {
        false
    }

    fn job_of<'t>(&mut self, _: &'t str) -> Option<&'t str> {
        None
    }

    fn finish(&mut self, _: &mut State) {}

    fn fork(&self) -> Box<dyn Driver> {
        Box::new(Self)
    }
}

struct Typed<F, S> {
    summary: S,
    clone_summary: Option<fn(&S) -> S>,
    /// The grammar's own meanings, which come first.
    reader: Option<MeaningReader>,
    format: PhantomData<fn() -> F>,
}

/// A driver for one job.
pub fn drive<F: Format, S: for<'a> Summarize<F::Record<'a>>>(
    clone_summary: Option<fn(&S) -> S>,
) -> Box<dyn Driver> {
    let reader = F::meanings().map(MeaningReader::new);
    Box::new(Typed::<F, S> { summary: S::default(), clone_summary, reader, format: PhantomData })
}

impl<F: Format, S: for<'a> Summarize<F::Record<'a>>> Driver for Typed<F, S> {
    fn feed(&mut self, piece: Piece<'_>, state: &mut State) {
        let mut frames = Frames::new(piece.text, piece.first_line);
        while let Some(frame) = frames.next(starts_of::<F>()) {
            let trimmed = without_trailing_blanks(frame.text);
            let mut entry = Entry::<F::Record<'_>>::parse(frame.line, trimmed);
            if entry.record.is_none() && trimmed.len() < frame.text.len() {
                entry = Entry::parse(frame.line, frame.text);
            }
            let lines = (entry.line, frames.next_line() - 1);
            let job = &mut job_at(state, lines, entry.text, entry.kind_span());
            if let Some(time) = entry.time() {
                job.at(time);
            }
            if let Some(reader) = &mut self.reader {
                _ = reader.record(entry.text, job);
            }
            match &entry.record {
                Some(record) => self.summary.record(record, job),
                None => {
                    if let Some(limit) = entry.limit {
                        job.state.overflows.add(limit, entry.line, 1);
                    }
                    Summarize::<F::Record<'_>>::unparsed(&mut self.summary, entry.text, job);
                }
            }
            job.output_later_lines();
            if let Some(reader) = &mut self.reader {
                reader.end_record();
            }
        }
    }

    fn has_parallel_jobs(&self) -> bool {
        self.reader.as_ref().is_some_and(MeaningReader::has_parallel_jobs)
    }

    fn job_of<'t>(&mut self, record: &'t str) -> Option<&'t str> {
        self.reader.as_mut()?.job_of(record)
    }

    fn finish(&mut self, state: &mut State) {
        if let Some(reader) = &mut self.reader {
            reader.finish(&mut job_at_end(state));
        }
        Summarize::<F::Record<'_>>::finish(&mut self.summary, &mut job_at_end(state));
    }

    fn fork(&self) -> Box<dyn Driver> {
        let Some(clone) = self.clone_summary else { return Box::new(Stopped) };
        Box::new(Self { summary: clone(&self.summary), reader: self.reader.clone(), ..*self })
    }
}

#[derive(Clone)]
struct ByMeanings {
    reader: MeaningReader,
    starts: Option<LineRule>,
}

/// A driver for one job of a format that has meanings and no summary type.
pub(crate) fn drive_meanings(
    meanings: &'static Meanings,
    starts: Option<LineRule>,
) -> Box<dyn Driver> {
    Box::new(ByMeanings { reader: MeaningReader::new(meanings), starts })
}

impl Driver for ByMeanings {
    fn feed(&mut self, piece: Piece<'_>, state: &mut State) {
        piece.for_each(self.starts, |lines, text| {
            let job = &mut job_at(state, lines, text, (0, text.len()));
            let mut tried = without_trailing_blanks(text);
            let has_meaning = loop {
                match self.reader.record(tried, job) {
                    Err(None) if tried.len() < text.len() => tried = text,
                    result => break result,
                }
            };
            if let Err(Some(limit)) = has_meaning {
                job.state.overflows.add(limit, lines.0, 1);
            }
            // If no rule means `output`, a record that means nothing is that.
            if !has_meaning.is_ok_and(|has_meaning| has_meaning || self.reader.says().output) {
                job.output(text);
            }
            job.output_later_lines();
            self.reader.end_record();
        });
    }

    fn has_parallel_jobs(&self) -> bool {
        self.reader.has_parallel_jobs()
    }

    fn job_of<'t>(&mut self, record: &'t str) -> Option<&'t str> {
        self.reader.job_of(without_trailing_blanks(record)).or_else(|| self.reader.job_of(record))
    }

    /// Where no line can say that the log's start or end is there, it is not known to be missing.
    fn finish(&mut self, state: &mut State) {
        let (says, job) = (self.reader.says(), &mut job_at_end(state));
        if !says.log_start {
            job.saw_start();
        }
        if !says.log_end && !says.stated_outcome {
            job.saw_end();
        }
        self.reader.finish(job);
        if says.outcome && !job.state.has_outcome() {
            job.doubt_open_steps();
        }
    }

    fn fork(&self) -> Box<dyn Driver> {
        Box::new(self.clone())
    }
}

/// Terminals and editors pad lines. A record is read without that, unless its prefix needs the blank.
#[inline(always)]
fn without_trailing_blanks(record: &str) -> &str {
    let mut end = record.len();
    while end > 0 && matches!(record.as_bytes()[end - 1], b' ' | b'\t') {
        end -= 1;
    }
    &record[..end]
}

#[inline(always)]
fn job_at<'r>(
    state: &'r mut State,
    lines: (usize, usize),
    record: &'r str,
    kind_span: (usize, usize),
) -> Job<'r> {
    if let Some(blank) = blank_lines_at_end(record, lines) {
        state.last_line = lines.1 - blank;
    }
    if let Some(listing) = &mut state.listing {
        listing.add_record(lines, record, kind_span.0);
    }
    Job::new(state, lines, record, kind_span)
}

fn job_at_end(state: &mut State) -> Job<'_> {
    Job::new(state, (state.last_line, state.last_line), "", (0, 0))
}

/// `None` for a record that is all blank.
#[inline(always)]
fn blank_lines_at_end(record: &str, (first, last): (usize, usize)) -> Option<usize> {
    if first == last {
        return (!record.trim_ascii_start().is_empty()).then_some(0);
    }
    let filled = record.trim_ascii_end().len();
    (filled > 0).then(|| count_lines(&record.as_bytes()[filled..]))
}
