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
/// Name it in `#[cilog(summary = ..)]`. A new one is made for each job.
///
/// ```
/// use cilog_core::{Format, Job, Outcome, PlainLine, Registry, Summarize};
///
/// #[derive(Format)]
/// #[cilog(name = "plain", grammar = "plain.pest", record = PlainLine, summary = Events)]
/// struct Script;
///
/// #[derive(Default)]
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
#[derive(Default)]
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
    /// Ends the job.
    fn finish(&mut self, state: &mut State);
}

struct Typed<F, S> {
    summary: S,
    /// The grammar's own meanings, which come first.
    reader: Option<MeaningReader>,
    format: PhantomData<fn() -> F>,
}

/// A driver for one job.
pub fn drive<F: Format, S: for<'a> Summarize<F::Record<'a>>>() -> Box<dyn Driver> {
    let reader = F::meanings().map(MeaningReader::new);
    Box::new(Typed::<F, S> { summary: S::default(), reader, format: PhantomData })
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
        }
    }

    fn finish(&mut self, state: &mut State) {
        Summarize::<F::Record<'_>>::finish(&mut self.summary, &mut job_at_end(state));
    }
}

struct ByMeanings {
    reader: MeaningReader,
    starts: Option<LineRule>,
    /// If no rule means `output`, a record that means nothing is that.
    has_output: bool,
}

/// A driver for one job of a format that has meanings and no summary type.
pub fn drive_meanings(meanings: &'static Meanings, starts: Option<LineRule>) -> Box<dyn Driver> {
    let reader = MeaningReader::new(meanings);
    Box::new(ByMeanings { has_output: reader.has_verb("output"), reader, starts })
}

impl Driver for ByMeanings {
    fn feed(&mut self, piece: Piece<'_>, state: &mut State) {
        piece.for_each(self.starts, |lines, text| {
            let job = &mut job_at(state, lines, text, (0, text.len()));
            let trimmed = without_trailing_blanks(text);
            let mut has_meaning = self.reader.record(trimmed, job);
            if has_meaning == Err(None) && trimmed.len() < text.len() {
                has_meaning = self.reader.record(text, job);
            }
            if let Err(Some(limit)) = has_meaning {
                job.state.overflows.add(limit, lines.0, 1);
            }
            if !has_meaning.is_ok_and(|has_meaning| has_meaning || self.has_output) {
                job.output(text);
            }
            job.output_later_lines();
        });
    }

    /// Without a line that says that the log is whole, nothing is known to be missing.
    fn finish(&mut self, state: &mut State) {
        if !self.reader.has_verb("outcome") {
            Summarize::<()>::finish(&mut OnlyOutput, &mut job_at_end(state));
        }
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
