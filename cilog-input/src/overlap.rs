//! Summarizes a packed log on another thread, while this one unpacks it.

use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, Scope};

use cilog_core::{Summarizer, Summary};

const CHUNKS_AHEAD: usize = 8;

/// A summarizer at work on its own thread.
pub(crate) struct Overlap {
    chunks: SyncSender<Vec<u8>>,
    /// Each chunk comes back to be filled again, with the jobs that ended in it.
    done: Receiver<(Vec<u8>, Vec<Summary>)>,
}

impl Overlap {
    /// `None` if the system has no thread to give.
    pub(crate) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        summarizer: &'scope mut Summarizer,
    ) -> Option<Self> {
        let ((chunks, queue), (finished, done)) =
            (sync_channel::<Vec<u8>>(CHUNKS_AHEAD), channel());
        let work = move || {
            for chunk in queue {
                summarizer.push(&chunk);
                _ = finished.send((chunk, summarizer.take_ended()));
            }
        };
        thread::Builder::new().spawn_scoped(scope, work).ok().map(|_| Self { chunks, done })
    }

    /// Gives jobs that have ended in earlier chunks.
    pub(crate) fn push(&self, bytes: &[u8]) -> Vec<Summary> {
        let (mut chunk, ended) = self.done.try_recv().unwrap_or_default();
        bytes.clone_into(&mut chunk);
        _ = self.chunks.send(chunk);
        ended
    }

    /// Waits for the chunks that are left, and gives their jobs.
    pub(crate) fn finish(self) -> Vec<Summary> {
        drop(self.chunks);
        self.done.into_iter().flat_map(|(_, ended)| ended).collect()
    }
}
