//! Hands each record to its job, in a log whose jobs may run side by side.

use std::collections::HashMap;

use super::AnyFormat;
use crate::analysis::Settings;
use crate::format::Driver;
use crate::job::State;
use crate::limits::{Limit, PARALLEL_JOBS};
use crate::text::Piece;

#[derive(Clone)]
pub(super) struct OpenJob {
    /// Its summary's `part`.
    pub(super) number: usize,
    pub(super) driver: Box<dyn Driver>,
    pub(super) state: State,
    /// The line after its last record.
    next_line: usize,
}

#[derive(Clone)]
pub(super) struct OpenJobs {
    /// In the order of their first lines. There is always one.
    pub(super) all: Vec<OpenJob>,
    indexes: HashMap<String, usize>,
    /// The job of the last record. It also gets a record that names none.
    latest: usize,
}

impl OpenJob {
    fn new(format: &AnyFormat, number: usize, settings: &Settings) -> Self {
        Self { number, driver: format.records.driver(), state: State::new(settings), next_line: 0 }
    }
}

impl OpenJobs {
    pub(super) fn new(format: &AnyFormat, first_number: usize, settings: &Settings) -> Self {
        Self {
            all: vec![OpenJob::new(format, first_number, settings)],
            indexes: HashMap::new(),
            latest: 0,
        }
    }

    pub(super) fn next_number(&self) -> usize {
        self.all[0].number + self.all.len()
    }

    pub(super) fn feed(&mut self, piece: Piece<'_>, format: &AnyFormat, settings: &Settings) {
        let first = &mut self.all[0];
        if !first.driver.has_parallel_jobs() {
            return first.driver.feed(piece, &mut first.state);
        }
        piece.for_each(format.layout.starts, |(first_line, last_line), text| {
            if let Some(name) = self.all[0].driver.job_of(text) {
                self.switch_to(name, first_line, format, settings);
            }
            let job = &mut self.all[self.latest];
            job.state.analysis.pass_over(job.next_line..first_line);
            // An empty text would be no record at all.
            let text = if text.is_empty() { "\n" } else { text };
            job.driver.feed(Piece { text, first_line }, &mut job.state);
            job.next_line = last_line + 1;
        });
    }

    fn switch_to(&mut self, name: &str, line: usize, format: &AnyFormat, settings: &Settings) {
        if let Some(index) = self.indexes.get(name) {
            self.latest = *index;
        } else if self.indexes.len() == PARALLEL_JOBS {
            self.all[0].state.overflows.add(Limit::ParallelJobs, line, 1);
        } else {
            // The first job also has the lines above its first.
            if !self.indexes.is_empty() {
                self.all.push(OpenJob::new(format, self.next_number(), settings));
            }
            self.latest = self.all.len() - 1;
            self.indexes.insert(name.to_owned(), self.latest);
        }
    }
}
