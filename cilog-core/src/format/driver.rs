//! Feeds a format's records to its summary type.

use std::marker::PhantomData;

use super::Format;
use crate::job::{Job, State};
use crate::limits::Limit;
use crate::record::Entry;
use crate::text::{Frames, Piece, count_lines};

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

struct Typed<F, S>(S, PhantomData<fn() -> F>);

/// A driver for one job.
pub fn drive<F: Format, S: for<'a> Summarize<F::Record<'a>>>() -> Box<dyn Driver> {
    Box::new(Typed::<F, S>(S::default(), PhantomData))
}

impl<F: Format, S: for<'a> Summarize<F::Record<'a>>> Driver for Typed<F, S> {
    fn feed(&mut self, piece: Piece<'_>, state: &mut State) {
        let mut frames = Frames::new(piece.text, piece.first_line);
        while let Some(frame) = frames.next(F::SPANS_LINES.then_some(F::starts)) {
            let entry = Entry::<F::Record<'_>>::parse(frame.line, frame.text);
            let lines = (entry.line, frames.next_line() - 1);
            if let Some(blank) = blank_lines_at_end(entry.text, lines) {
                state.last_line = lines.1 - blank;
            }
            let job = &mut Job::new(state, lines, entry.text, entry.kind_span());
            if let Some(time) = entry.time() {
                job.at(time);
            }
            match &entry.record {
                Some(record) => self.0.record(record, job),
                None => {
                    if entry.is_too_deep {
                        job.state.overflows.add(Limit::Depth, entry.line, 1);
                    }
                    Summarize::<F::Record<'_>>::unparsed(&mut self.0, entry.text, job);
                }
            }
            job.output_later_lines();
        }
    }

    fn finish(&mut self, state: &mut State) {
        let lines = (state.last_line, state.last_line);
        Summarize::<F::Record<'_>>::finish(&mut self.0, &mut Job::new(state, lines, "", (0, 0)));
    }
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
