//! What a registry does about secrets, in new summaries and in stored ones.

use std::borrow::Cow;

use super::Registry;
use crate::model::Summary;
use crate::problems::sign;
use crate::secrets::{Secrets, TestIds};

impl Registry {
    /// Turns masking off, so that summaries and tests' results have the log's secrets. Signatures stay the same.
    #[must_use]
    pub fn show_secrets(mut self, show: bool) -> Self {
        self.secrets.are_shown = show;
        self
    }

    /// Any text, with `***` in place of what a summary would mask. Typed records are not masked until they go through this.
    ///
    /// ```
    /// let registry = cilog_core::Registry::new();
    /// assert_eq!(registry.mask("cloning https://baker:rye@example.com/oven"), "cloning https://baker:***@example.com/oven");
    /// ```
    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.secrets.mask(text)
    }

    /// Makes a summary that was read from JSON like a new one: it is masked, and gets this version's signatures.
    pub fn sign_again(&self, job: &mut Summary) {
        let test_ids = &mut mask_stored_tests(job, &self.secrets);
        // The first release stored no weight, and whether a problem is an echo is a part of its signature.
        let lacks_weights =
            job.causes.iter().chain(&job.problems).any(|problem| problem.weight.is_none());
        for problem in job.causes.iter_mut().chain(&mut job.problems) {
            let read_again =
                || self.summarize(problem.text.as_bytes()).pop()?.problems.pop()?.weight;
            problem.weight = problem.weight.or_else(read_again);
        }
        mask_and_sign(job, &self.secrets, test_ids);
        if lacks_weights {
            for problem in job.causes.iter_mut().chain(&mut job.problems) {
                problem.weight = None;
            }
        }
    }
}

impl Summary {
    /// Masks a summary that was read from JSON, unless [`Registry::sign_again`] has seen it. Every report begins with this.
    #[doc(hidden)]
    pub fn mask_if_stored(&mut self) {
        if !self.is_masked_or_shown.0 {
            let secrets = Secrets::default();
            let test_ids = &mut mask_stored_tests(self, &secrets);
            mask_and_sign(self, &secrets, test_ids);
        }
    }
}

fn mask_stored_tests(job: &mut Summary, secrets: &Secrets) -> TestIds {
    let mut test_ids = TestIds::default();
    for test in job.tests.iter_mut().flat_map(|tests| &mut tests.failures) {
        secrets.mask_test(test, &mut test_ids);
    }
    test_ids
}

/// A signature hashes the masked text even where secrets are shown. So it gives none away, and outlasts a new password.
pub(super) fn mask_and_sign(job: &mut Summary, secrets: &Secrets, test_ids: &mut TestIds) {
    secrets.mask_summary(job, test_ids);
    let masked_copy = secrets.are_shown.then(|| {
        let output = job.take_output();
        let mut copy = job.clone();
        job.output.0 = output;
        secrets.always_masked().mask_summary(&mut copy, &mut TestIds::default());
        copy
    });
    let masked = masked_copy.as_ref().unwrap_or(job);
    let problems = masked.causes.iter().chain(&masked.problems);
    let signatures: Vec<String> = problems.map(|problem| sign(problem, &masked.steps)).collect();
    for (problem, signature) in job.causes.iter_mut().chain(&mut job.problems).zip(signatures) {
        problem.signature = signature;
    }
}
