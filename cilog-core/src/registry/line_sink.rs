//! Hands the lines of a log's jobs to the caller, in the log's order and masked.

use super::open_jobs::OpenJobs;
use crate::model::OutputLine;
use crate::secrets::{LineMasker, Secrets};

pub(super) struct LineSink {
    take: Box<dyn FnMut(usize, OutputLine) + Send>,
    masker: LineMasker,
    secrets: Secrets,
}

impl LineSink {
    pub(super) fn new(take: Box<dyn FnMut(usize, OutputLine) + Send>, secrets: Secrets) -> Self {
        Self { take, masker: LineMasker::default(), secrets }
    }

    pub(super) fn drain(&mut self, jobs: &mut OpenJobs) {
        let mut lines = Vec::new();
        for job in &mut jobs.all {
            if let Some(listing) = &mut job.state.listing {
                lines.extend(listing.take().into_iter().map(|line| (job.number, line)));
            }
        }
        lines.sort_by_key(|(_, line)| line.number);
        for line in lines {
            self.pass(Some(line));
        }
    }

    pub(super) fn finish(&mut self) {
        self.pass(None);
    }

    fn pass(&mut self, next: Option<(usize, OutputLine)>) {
        if let Some((part, line)) = self.masker.exchange(next, &self.secrets) {
            (self.take)(part, line);
        }
    }
}
