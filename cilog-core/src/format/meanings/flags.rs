//! The flags that a grammar sets and tests. Each is a bit.

use cilog_meaning::Lasting;

use crate::job::{Job, StepId};

#[derive(Clone)]
pub(super) struct Flags {
    holding: u64,
    /// For each flag, the step in which it was last set.
    steps: Vec<Option<StepId>>,
    /// Those that end with that step, with this record, with the next record that is not ignored, and with the one after that.
    for_step: u64,
    for_record: u64,
    from_last_record: u64,
    for_next_record: u64,
    is_record_ignored: bool,
}

impl Flags {
    pub(super) fn new(count: usize) -> Self {
        Self {
            holding: 0,
            steps: vec![None; count],
            for_step: 0,
            for_record: 0,
            from_last_record: 0,
            for_next_record: 0,
            is_record_ignored: false,
        }
    }

    #[inline]
    pub(super) fn holding(&self) -> u64 {
        self.holding
    }

    /// `None` unless the flag holds.
    pub(super) fn step_of(&self, flag: usize) -> Option<StepId> {
        self.steps[flag].filter(|_| self.holding & 1 << flag != 0)
    }

    pub(super) fn set(&mut self, flags: u64, lasting: Lasting, job: &Job<'_>) {
        self.clear(flags);
        self.holding |= flags;
        match lasting {
            Lasting::Job => {}
            Lasting::Step => self.for_step |= flags,
            Lasting::Record => self.for_record |= flags,
            Lasting::NextRecord => self.for_next_record |= flags,
        }
        let step = job.latest_step();
        for flag in indexes(flags) {
            self.steps[flag] = step;
        }
    }

    #[inline]
    pub(super) fn clear(&mut self, flags: u64) {
        self.holding &= !flags;
        self.for_step &= !flags;
        self.for_record &= !flags;
        self.from_last_record &= !flags;
        self.for_next_record &= !flags;
    }

    /// Is called when some steps may have ended.
    pub(super) fn follow_steps(&mut self, job: &Job<'_>) {
        for flag in indexes(self.for_step) {
            if !job.is_open(self.steps[flag]) {
                self.clear(1 << flag);
            }
        }
    }

    pub(super) fn ignore_record(&mut self) {
        self.is_record_ignored = true;
    }

    #[inline]
    pub(super) fn end_record(&mut self) {
        let is_ignored = std::mem::take(&mut self.is_record_ignored);
        if self.for_record | self.from_last_record | self.for_next_record != 0 {
            self.clear(if is_ignored {
                self.for_record
            } else {
                self.for_record | self.from_last_record
            });
            self.from_last_record |= std::mem::take(&mut self.for_next_record);
        }
    }
}

fn indexes(flags: u64) -> impl Iterator<Item = usize> {
    let first = flags.trailing_zeros() as usize;
    (first..(u64::BITS - flags.leading_zeros()) as usize)
        .filter(move |index| flags & 1 << index != 0)
}
