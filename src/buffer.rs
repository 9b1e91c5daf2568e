//! Output buffers that are used again. Fresh memory costs a page fault for every 4 KiB written.

use std::sync::{Mutex, MutexGuard, PoisonError};

const LARGEST_KEPT: usize = 2 << 20;
const MOST_KEPT: usize = 128;

static SPARE: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());

fn spare() -> MutexGuard<'static, Vec<Vec<u8>>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn take() -> Vec<u8> {
    spare().pop().unwrap_or_default()
}

pub(crate) fn give_back(mut buffer: Vec<u8>) {
    let mut spare = spare();
    if buffer.capacity() <= LARGEST_KEPT && spare.len() < MOST_KEPT {
        buffer.clear();
        spare.push(buffer);
    }
}
