//! How tests' results bear on problems, and problems on results.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::{Cleared, Problems};
use crate::causes::event::Source;
use crate::meaning::Verdict;
use crate::model::Weight;
use crate::test_runs::{Failure, Named};

impl Problems {
    pub(super) fn add_result(&mut self, named: &mut Named<'_>) {
        named.failures.extend(self.failure.take());
        let since = self.last_test.replace(named.line).filter(|line| *line < self.last_problem);
        match named.mention.verdict {
            Verdict::Passed => {
                if let Some(line) = since {
                    self.clear(self.segment, Cleared::TestPassed, |it| {
                        it.latest.0 > line
                            && it.weight > Weight::Recap
                            && it.source != Source::Reason
                    });
                }
                if !named.mention.manner.is_distinct && !named.mention.manner.is_short {
                    self.clear_test(&named.id.text);
                }
            }
            Verdict::Failed => self.confirm_warnings(named),
            _ => {}
        }
    }

    pub(super) fn clear_test(&mut self, test: &str) {
        if !self.troubled_tests.is_empty() && self.troubled_tests.contains(&short_hash(test)) {
            self.clear(self.segment, Cleared::TestPassed, |it| {
                it.problem.test.as_deref() == Some(test)
            });
        }
    }

    /// What a test has logged is a warning until the test fails.
    fn confirm_warnings(&mut self, named: &mut Named<'_>) {
        let Some(warnings) = self.unlisted.get_mut(&(self.segment, Weight::Warning)) else {
            return;
        };
        let index =
            warnings.iter().rposition(|it| it.problem.test.as_ref() == Some(&named.id.text));
        let Some(mut found) = index.and_then(|index| warnings.remove(index)) else { return };
        (found.weight, found.problem.weight, found.cleared) =
            (Weight::Decisive, Some(Weight::Decisive), None);
        let (problem, first_line) = (&found.problem, found.first_line);
        let details = self
            .runs
            .settled
            .results
            .is_some()
            .then(|| Box::new((problem.text.clone(), problem.excerpt.clone())));
        let (file, file_line) = (problem.file.clone(), problem.file_line);
        named.failures.push(Failure {
            first_line,
            key_line: problem.line,
            weight: found.weight,
            file,
            file_line,
            details,
        });
        self.keep(found);
    }

    pub(in crate::causes) fn end_runs(&mut self) {
        self.runs.end_all();
        self.name_tests();
    }

    /// Gives problems the ids of their settled tests. One whose test did not fail in the end is no cause.
    pub(super) fn name_tests(&mut self) {
        if self.runs.settled.problems.is_empty() {
            return;
        }
        let mut tests = std::mem::take(&mut self.runs.settled.problems);
        self.troubled_tests.extend(tests.values().map(|(id, _)| short_hash(id)));
        for found in self.since(self.segment) {
            if let Some((id, has_failed)) = tests.remove(&found.first_line) {
                found.problem.test = Some(id);
                found.cleared = if has_failed { found.cleared } else { Some(Cleared::TestPassed) };
            }
        }
    }
}

pub(super) fn short_hash(test: &str) -> u16 {
    FixedState::default().hash_one(test) as u16
}
