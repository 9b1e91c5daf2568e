//! The repository, ref and commit that run-task checks out first.

use cilog_core::{Job, Record, Value};

use crate::Message;

#[derive(Record)]
#[cilog(grammar = "taskcluster-checkout.pest")]
#[derive(Clone)]
struct CommitPage<'a> {
    repository: &'a str,
}

#[derive(Record)]
#[cilog(grammar = "taskcluster-checkout.pest")]
#[derive(Clone)]
struct BranchCheckout<'a> {
    reference: &'a str,
}

#[derive(Clone, Default)]
pub(super) struct Checkout {
    is_done: bool,
}

impl Checkout {
    pub(super) fn output(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        match *message {
            Message::Executing { command } if !self.is_done => {
                if let Some(checkout) = BranchCheckout::from_text(command) {
                    job.fact("ref", checkout.reference);
                }
            }
            Message::CheckedOut { url, repository, commit } => {
                job.fact(
                    "repository",
                    CommitPage::from_text(url).map_or(repository, |it| it.repository),
                );
                job.fact("commit", commit);
                self.is_done = true;
            }
            _ => {}
        }
    }
}
