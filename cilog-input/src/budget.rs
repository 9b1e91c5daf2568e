//! Bounds how much one input unpacks to, over all of its layers and members.

use std::cell::Cell;
use std::io::{self, Read};

use crate::fault::refusal;

/// By default an input may unpack to this many times its size. That is twice what gzip can reach, and real logs reach 100.
pub const MAX_RATIO: u64 = 2_000;
/// This much is read in seconds, so a small log that repeats itself is not refused.
const ALWAYS_ALLOWED: u64 = 32 << 20;

pub(crate) struct Budget {
    /// 0 for no limit.
    ratio: u64,
    /// A file's size, or what has come through a pipe.
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Budget {
    pub(crate) fn new(ratio: u64) -> Self {
        Self { ratio, packed: Cell::new(0), unpacked: Cell::new(0) }
    }

    pub(crate) fn add_packed(&self, bytes: u64) {
        self.packed.set(self.packed.get().saturating_add(bytes));
    }

    pub(crate) fn is_spent(&self) -> bool {
        let allowed = self.packed.get().saturating_mul(self.ratio).max(ALWAYS_ALLOWED);
        self.ratio > 0 && self.unpacked.get() > allowed
    }

    /// Counts what `bytes` gives as packed.
    pub(crate) fn earning<R>(&self, bytes: R) -> Counted<'_, R> {
        Counted { bytes, budget: self, count: &self.packed }
    }

    /// Counts what `bytes` gives as unpacked, and fails once that is too much.
    pub(crate) fn spending<R>(&self, bytes: R) -> Counted<'_, R> {
        Counted { bytes, budget: self, count: &self.unpacked }
    }
}

pub(crate) struct Counted<'b, R> {
    bytes: R,
    budget: &'b Budget,
    count: &'b Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.budget.is_spent() {
            return Err(refusal(format!(
                "this unpacks to more than the limit of {} times its size; `--max-ratio 0` lifts that",
                self.budget.ratio
            )));
        }
        let len = self.bytes.read(out)?;
        self.count.set(self.count.get() + len as u64);
        Ok(len)
    }
}
