//! A progress bar for long work, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);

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

    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn show(&self, read: u64, total: u64) {
        if let Some((bar, shown)) = &self.0 {
            if read > total && bar.length() != Some(0) {
                // The size of a download is not known before.
                let counting = ProgressStyle::with_template("{spinner} {bytes}, {bytes_per_sec}");
                bar.set_style(counting.unwrap_or_else(|_| ProgressStyle::default_spinner()));
            }
            bar.set_length(if read > total { 0 } else { total });
            bar.set_position(read);
            if bar.elapsed() > DELAY {
                shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        }
    }

    /// For work whose end is not known.
    #[cfg(feature = "fetch")]
    pub(crate) fn tell(&self, message: String) {
        if let Some((bar, shown)) = &self.0 {
            shown.call_once(|| {
                bar.set_style(ProgressStyle::default_spinner());
                bar.set_draw_target(ProgressDrawTarget::stderr());
            });
            bar.set_message(message);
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
        if let Some((bar, _)) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
