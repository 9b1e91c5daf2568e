//! Works on several inputs at once, and shows their events in the inputs' order.

use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};

use crate::console::{Event, Sink};
use crate::input::{self, Input, Log, Options};
use crate::progress::Progress;

/// An input's worker waits when this many of its events have not been shown. That bounds memory.
const EVENTS_AHEAD: usize = 8;

/// One thread reads and cleans a log, and cannot keep more busy.
pub(super) const THREADS_A_LOG: usize = 8;

/// What a subcommand does with one log.
pub(super) type Work<'w> = dyn Fn(&mut Log<'_>, &mut Sink<'_>) -> io::Result<()> + Sync + 'w;
pub(super) type Show<'s> = dyn FnMut(Event) -> io::Result<()> + 's;

#[derive(Clone, Copy)]
pub(super) struct Pool<'p> {
    options: Options,
    progress: &'p Progress,
    threads: Option<NonZero<usize>>,
    /// Whether the work on one log spreads over threads, and prints as much as it reads.
    splits_logs: bool,
}

impl<'p> Pool<'p> {
    pub(super) fn new(
        options: Options,
        threads: Option<NonZero<usize>>,
        progress: &'p Progress,
    ) -> Self {
        Self { options, progress, threads, splits_logs: false }
    }

    pub(super) fn splitting_logs(self) -> Self {
        Self { splits_logs: true, ..self }
    }

    pub(super) fn run(
        self,
        paths: &[PathBuf],
        show: &mut Show<'_>,
        work: &Work<'_>,
    ) -> io::Result<()> {
        let inputs: Vec<Input> = input::inputs(paths).collect();
        self.progress.expect(|| inputs.iter().map(Input::size).sum());
        let shown = self.spread(inputs, show, work);
        self.progress.finish();
        shown
    }

    fn spread(self, inputs: Vec<Input>, show: &mut Show<'_>, work: &Work<'_>) -> io::Result<()> {
        let read = |input: Input, show: &mut Show<'_>| {
            input.each_log(self.options, self.progress, &mut Sink(show), &mut |log, sink| {
                work(log, sink)
            })
        };
        let useful = inputs.len() * if self.splits_logs { THREADS_A_LOG } else { 1 };
        let wanted = || {
            self.threads
                .or_else(|| std::thread::available_parallelism().ok())
                .map_or(1, NonZero::get)
        };
        let threads = if useful > 1 { wanted().min(useful) } else { 1 };
        let mut builder = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
        // An only input has no order to keep. Showing its events here spares waking a thread for each.
        if inputs.len() == 1 {
            builder = builder.use_current_thread();
        }
        let pool = (threads > 1).then(|| builder.build().ok()).flatten();
        let Some(pool) = pool.as_ref().filter(|_| inputs.len() > 1) else {
            return inputs.into_iter().try_for_each(|input| read(input, show));
        };

        // Summaries are small, so the threads may get far ahead of one long log.
        let (order, queue) = sync_channel(threads * if self.splits_logs { 2 } else { 32 });
        let unread = Mutex::new(Unread { inputs: inputs.into_iter(), order: Some(order) });
        pool.in_place_scope(|scope| {
            // One loop a thread. A thread whose loop has ended helps the others with their logs.
            scope.spawn_broadcast(|_, _| {
                let next = || unread.lock().unwrap_or_else(PoisonError::into_inner).next();
                while let Some((input, events)) = next() {
                    // This fails only when the output has, which ends the loop too.
                    let _ = read(input, &mut |event| {
                        events.send(event).map_err(|_| ErrorKind::BrokenPipe.into())
                    });
                }
            });
            queue.into_iter().flatten().try_for_each(show)
        })
    }
}

struct Unread {
    inputs: std::vec::IntoIter<Input>,
    /// Takes each input's channel as it is handed out, and is dropped after the last.
    order: Option<SyncSender<Receiver<Event>>>,
}

impl Unread {
    fn next(&mut self) -> Option<(Input, SyncSender<Event>)> {
        let (order, input) = (self.order.take()?, self.inputs.next()?);
        let (events, receiver) = sync_channel(EVENTS_AHEAD);
        order.send(receiver).ok()?;
        self.order = (self.inputs.len() > 0).then_some(order);
        Some((input, events))
    }
}
