//! Counts the bytes of the files that have been read.

use std::io::{self, Read};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) type Watcher<'w> = &'w (dyn Fn(u64, u64) + Sync);

pub(crate) struct Progress<'w> {
    watcher: Option<Watcher<'w>>,
    read: AtomicU64,
    total: u64,
}

impl<'w> Progress<'w> {
    pub(crate) fn new(watcher: Option<Watcher<'w>>, total: impl FnOnce() -> u64) -> Self {
        Self { watcher, read: AtomicU64::new(0), total: watcher.map_or(0, |_| total()) }
    }

    fn advance(&self, bytes: u64) {
        if let Some(watcher) = self.watcher {
            watcher(self.read.fetch_add(bytes, Relaxed) + bytes, self.total);
        }
    }
}

/// A file whose reading counts. What is not read by the end counts then.
pub(crate) struct Watched<'p, R> {
    pub(crate) file: R,
    pub(crate) unread: u64,
    pub(crate) progress: &'p Progress<'p>,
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
