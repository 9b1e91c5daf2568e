//! A progress bar for long work, on a terminal only.

use std::io::{self, IsTerminal, Read};
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// Counts the bytes of the files that have been read. The default counts nothing.
#[derive(Default)]
pub(crate) struct Progress(Option<(ProgressBar, Once)>);

impl Progress {
    pub(crate) fn new() -> Self {
        let style =
            || ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}, {eta} left").ok();
        let bar = io::stderr()
            .is_terminal()
            .then(style)
            .flatten()
            .map(|style| ProgressBar::hidden().with_style(style));
        Self(bar.map(|bar| (bar, Once::new())))
    }

    pub(crate) fn expect(&self, bytes: impl FnOnce() -> u64) {
        if let Some((bar, _)) = &self.0 {
            bar.set_length(bytes());
        }
    }

    pub(crate) fn advance(&self, bytes: u64) {
        if let Some((bar, shown)) = &self.0 {
            bar.inc(bytes);
            if bar.elapsed() > DELAY {
                shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        }
    }

    /// Takes the bar off the screen while something else is printed.
    pub(crate) fn aside<R>(&self, print: impl FnOnce() -> R) -> R {
        match &self.0 {
            Some((bar, _)) => bar.suspend(print),
            None => print(),
        }
    }

    pub(crate) fn finish(&self) {
        self.0.iter().for_each(|(bar, _)| bar.finish_and_clear());
    }
}

/// A file whose reading advances a bar. What is not read by the end counts then.
pub(crate) struct Watched<'p, R> {
    pub(crate) file: R,
    pub(crate) unread: u64,
    pub(crate) progress: &'p Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(out)?;
        self.unread = self.unread.saturating_sub(len as u64);
        self.progress.advance(len as u64);
        Ok(len)
    }
}

impl<R> Drop for Watched<'_, R> {
    fn drop(&mut self) {
        self.progress.advance(self.unread);
    }
}
