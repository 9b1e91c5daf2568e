//! The options of reading, and how several inputs share the threads.

use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, thread};

use cilog_core::{AnyFormat, Registry, Summary};
use encoding_rs::Encoding;

use crate::budget::MAX_RATIO;
use crate::checkout::Checkout;
use crate::choice::Choice;
use crate::event::{Event, Sink, Take};
use crate::input::{Content, Input};
use crate::log::Log;
use crate::pool::{InOrder, Pool};
use crate::progress::{Progress, Watcher};
use crate::roots::Roots;

pub(crate) const ONE_EXIT_CODE: &str = "an exit code is that of one command, so it cannot be given to a folder, an archive or several logs; name one log";

/// A download mostly waits, so it needs no core of its own. Services frown on many more.
const DOWNLOADS_AT_ONCE: usize = 6;

/// Reads many inputs at once, and gives their [`Event`]s in the inputs' order, in bounded memory.
///
/// Bad input is an event. A method fails only when its `take` does, and then stops reading.
///
/// ```
/// use cilog_input::{Event, Input, Reader};
///
/// let inputs = [Input::from("no-such.log"), Input::stream("pasted", &b"one line\n"[..])];
/// let mut seen = Vec::new();
/// Reader::new(&cilog_core::Registry::new()).summarize(inputs, |event| {
///     match event {
///         Event::Item(job) => seen.push(job.source),
///         Event::Error(error) => seen.push(format!("cannot read {}", error.source)),
///         Event::Note(_) => {}
///     }
///     Ok(())
/// })?;
/// assert_eq!(seen, ["cannot read no-such.log", "pasted"]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Reader<'r> {
    pub(crate) registry: &'r Registry,
    pub(crate) format: Option<&'r AnyFormat>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) max_ratio: u64,
    pub(crate) job_name: Option<&'r str>,
    pub(crate) exit_code: Option<i64>,
    pub(crate) checkout: Option<Checkout<'r>>,
    pub(crate) skips_output: bool,
    pub(crate) output_bytes: Option<usize>,
    pub(crate) on_job: Option<&'r (dyn Fn(&Summary) + Sync)>,
    pub(crate) choice: Option<&'r Choice>,
    roots: Roots<'r>,
    stop: Option<&'r AtomicBool>,
    threads: Option<NonZero<usize>>,
    watcher: Option<Watcher<'r>>,
}

/// How the work on one log can use threads.
#[derive(Clone, Copy)]
pub(crate) struct Spread {
    pub(crate) threads_a_log: usize,
    /// How many inputs each thread may be ahead of the one whose events are taken.
    pub(crate) inputs_ahead: usize,
}

impl Spread {
    /// One thread parses a log, which is about a third of the work. So a few more keep up with it.
    pub(crate) const THREADS_A_SUMMARY: usize = 4;
    /// Small results let the threads get far ahead of one long log.
    pub(crate) const SMALL_RESULTS: usize = 32;
    /// Results that can be as large as their log.
    pub(crate) const LARGE_RESULTS: usize = 2;
}

type Work<'w, 'env, T> =
    dyn Fn(&mut Log<'_>, &mut Sink<'_, T>, &Pool<'env>) -> io::Result<()> + Sync + 'w;

impl<'r> Reader<'r> {
    /// A reader of the formats of `registry`.
    pub fn new(registry: &'r Registry) -> Self {
        Self {
            registry,
            format: None,
            encoding: None,
            max_ratio: MAX_RATIO,
            job_name: None,
            exit_code: None,
            checkout: None,
            skips_output: false,
            output_bytes: None,
            on_job: None,
            choice: None,
            roots: Roots(None),
            stop: None,
            threads: None,
            watcher: None,
        }
    }

    /// Skips detection, and reads every log as this format.
    pub fn format(self, format: impl Into<Option<&'r AnyFormat>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// The encoding of logs that have no BOM and are not UTF-8.
    pub fn encoding(self, encoding: impl Into<Option<&'static Encoding>>) -> Self {
        Self { encoding: encoding.into(), ..self }
    }

    /// Refuses an input that unpacks to more than this many times its size. 0 is no limit.
    pub fn max_ratio(self, max_ratio: u64) -> Self {
        Self { max_ratio, ..self }
    }

    /// Names each job, for output that was captured inside one.
    pub fn job_name(self, name: impl Into<Option<&'r str>>) -> Self {
        Self { job_name: name.into(), ..self }
    }

    /// Says how the command ended whose output was captured. That settles the outcome.
    ///
    /// It is about one log, so a folder, an archive or several inputs are then an [`Event::Error`].
    pub fn exit_code(self, code: impl Into<Option<i64>>) -> Self {
        Self { exit_code: code.into(), ..self }
    }

    /// The folder in which the job's repository is checked out, and its `owner/name` if that is known.
    ///
    /// A file below the folder gets a `path`. If the folder holds a log's repository, a file that is not there gets none.
    pub fn checkout(self, folder: &'r Path, repository: Option<&'r str>) -> Self {
        Self { checkout: Some(Checkout { folder, repository }), ..self }
    }

    /// Gives only the chosen jobs. All but a summary then needs a temporary copy of each log, and waits for its end.
    pub fn only(self, choice: impl Into<Option<&'r Choice>>) -> Self {
        Self { choice: choice.into(), ..self }
    }

    /// Reads only regular files below these folders, wherever a symbolic link leads. It is for paths that others choose.
    pub fn roots(self, folders: &'r [PathBuf]) -> Self {
        Self { roots: Roots(Some(folders)), ..self }
    }

    /// Does not read the file that is standard output, which would grow as fast as it is read.
    pub fn skip_standard_output(self) -> Self {
        Self { skips_output: true, ..self }
    }

    /// Keeps each job's lines for [`Summary::take_output`], in about this many bytes a job.
    pub fn keep_output(self, most_bytes: usize) -> Self {
        Self { output_bytes: Some(most_bytes), ..self }
    }

    /// Calls `watcher`, on any thread, with each job that is summarized, also for [`Self::tests`].
    #[doc(hidden)]
    pub fn on_job(self, watcher: &'r (dyn Fn(&Summary) + Sync)) -> Self {
        Self { on_job: Some(watcher), ..self }
    }

    /// Once `stop` is set, summarizing ends in an error, even in the middle of a log.
    pub fn stop_at(self, stop: &'r AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    pub(crate) fn go_on(&self) -> io::Result<()> {
        let is_stopped = self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed));
        if is_stopped { Err(ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }

    /// How many threads to work on. The default is one a core.
    pub fn threads(self, threads: impl Into<Option<NonZero<usize>>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Calls `watcher`, on any thread, with how many bytes of the files are read and how many they have. Downloads add only to the first.
    pub fn progress(self, watcher: &'r (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Does work of your own on each unpacked log.
    pub fn each_log<T: Send>(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        work: impl Fn(&mut Log<'_>, &mut Sink<'_, T>) -> io::Result<()> + Sync,
        mut take: impl FnMut(Event<T>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (inputs, progress) = self.find(inputs);
        let spread = Spread { threads_a_log: 1, ..self.spread_of_summaries() };
        let work = &|log: &mut Log<'_>, sink: &mut Sink<'_, T>, _: &Pool<'_>| {
            if self.choose(log, sink)?.is_nothing() { Ok(()) } else { work(log, sink) }
        };
        self.run(inputs, &progress, spread, work, &mut take)
    }

    pub(crate) fn spread_of_summaries(&self) -> Spread {
        let inputs_ahead =
            if self.output_bytes.is_some() { Spread::LARGE_RESULTS } else { Spread::SMALL_RESULTS };
        Spread { threads_a_log: Spread::THREADS_A_SUMMARY, inputs_ahead }
    }

    pub(crate) fn find(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
    ) -> (Vec<Input>, Progress<'r>) {
        let mut named: Vec<Input> = inputs.into_iter().map(Into::into).collect();
        if self.exit_code.is_some() && (named.len() > 1 || named.iter().any(Input::is_folder)) {
            let culprit = named.swap_remove(named.len() - 1);
            named = vec![Input {
                content: Content::Unreadable(io::Error::other(ONE_EXIT_CODE)),
                ..culprit
            }];
        }
        let inputs: Vec<_> =
            named.into_iter().flat_map(|input| input.parts(self.registry, self.roots)).collect();
        let progress = Progress::new(self.watcher, || inputs.iter().map(Input::size).sum());
        (inputs, progress)
    }

    pub(crate) fn run<'env, T: Send + 'env>(
        &'env self,
        inputs: Vec<Input>,
        progress: &'env Progress<'_>,
        spread: Spread,
        work: &'env Work<'env, 'env, T>,
        take: &mut Take<'_, Event<T>>,
    ) -> io::Result<()> {
        let read = move |input: Input, pool: &Pool<'env>, take: &mut Take<'_, Event<T>>| {
            input.each_log(self, progress, &mut Sink(take), &mut |log, sink| work(log, sink, pool))
        };
        let downloads = inputs.iter().filter(|input| matches!(input.content, Content::Download(_)));
        let for_downloads =
            if self.threads.is_none() { downloads.count().min(DOWNLOADS_AT_ONCE) } else { 0 };
        let threads = self.useful_threads(inputs.len() * spread.threads_a_log).max(for_downloads);
        // An only input has no order to keep. Reading it here spares waking a thread for each event.
        let reads_here = inputs.len() <= 1 || threads == 1;
        Pool::scope(threads - usize::from(reads_here), |pool| {
            if reads_here || pool.threads == 0 {
                return inputs.into_iter().try_for_each(|input| read(input, pool, take));
            }
            let mut events = InOrder::new(pool, false);
            for input in inputs {
                events.start(move |pool, sender| {
                    // This fails only when `take` has, which is known by then.
                    _ = read(input, pool, &mut |event| {
                        sender.send(event).or(Err(ErrorKind::BrokenPipe.into()))
                    });
                });
                events.take(threads * spread.inputs_ahead, take)?;
            }
            events.take(0, take)
        })
    }

    fn useful_threads(&self, most: usize) -> usize {
        let wanted = || self.threads.or_else(|| thread::available_parallelism().ok());
        if most > 1 { wanted().map_or(1, NonZero::get).min(most) } else { 1 }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}
