//! Keeps finished logs in nameless temporary files, so that a second question about one costs no download.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cilog_input::Download;

use crate::services::RemoteJob;

/// Each is an open file, and a process may have as few as 256.
const MOST_LOGS: usize = 100;
const MOST_BYTES: u64 = 4 << 30;

/// Empty until its log is whole. It stays locked during the download, so that two callers share one.
type Slot = Arc<Mutex<Option<File>>>;

/// By the log's URL, the latest last.
#[derive(Debug, Default)]
pub(crate) struct Cache(Mutex<VecDeque<(String, Slot)>>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    pub(crate) fn download(&self, job: &RemoteJob) -> Download {
        let Some(url) = job.logs.first().filter(|_| job.is_finished()) else {
            return Ok(job.download()?);
        };
        let slot = self.slot(url.as_str());
        let mut stored = locked(&slot);
        if stored.is_none() {
            let Some(log) = job.download()? else { return Ok(None) };
            let mut file = tempfile::tempfile()?;
            if io::copy(&mut log.take(MOST_BYTES), &mut file)? == MOST_BYTES {
                return Err(io::Error::other(
                    "the log is past the limit of 4 GiB; download it, and name the file",
                ));
            }
            *stored = Some(file);
        }
        Ok(Some(Box::new(Stored { slot: Arc::clone(&slot), position: 0 })))
    }

    fn slot(&self, url: &str) -> Slot {
        let mut slots = locked(&self.0);
        let known =
            slots.iter().position(|(known, _)| known == url).and_then(|index| slots.remove(index));
        let slot = known.map(|(_, slot)| slot).unwrap_or_default();
        slots.push_back((url.to_owned(), Arc::clone(&slot)));
        if slots.len() > MOST_LOGS {
            slots.pop_front();
        }
        slot
    }
}

struct Stored {
    slot: Slot,
    position: u64,
}

impl Read for Stored {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some(file) = &mut *locked(&self.slot) else { return Ok(0) };
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(out)?;
        self.position += count as u64;
        Ok(count)
    }
}
