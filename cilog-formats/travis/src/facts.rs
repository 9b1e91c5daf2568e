//! The facts in the worker's description and in the commands that get the source.

use cilog_core::{Job, Record, Value};

use crate::Message;

#[derive(Record)]
#[cilog(grammar = "travis.pest")]
enum Git<'a> {
    Clone { branch: Vec<&'a str>, repository: &'a str },
    Fetch { reference: &'a str },
    Checkout { commit: &'a str },
    Remote { repository: &'a str },
    Pull { branch: &'a str },
}

pub(crate) fn is_clone(script: &str) -> bool {
    matches!(Git::from_text(script), Some(Git::Clone { .. }))
}

pub(crate) fn of_dump(message: &Message<'_>, job: &mut Job<'_>) {
    match *message {
        Message::Worker { name, .. } => job.fact("machine", name),
        Message::WorkerVersion { version } => job.fact("agent_version", version),
        Message::Instance { image: Some(image), .. } => job.fact("image", image),
        Message::BuildId { id } => job.fact("build_id", id),
        Message::JobId { id } => job.fact("job_id", id),
        Message::Language { name } => job.fact("language", name),
        Message::Dist { name } => job.fact("dist", name),
        _ => {}
    }
}

pub(crate) fn of_checkout(script: &str, job: &mut Job<'_>) {
    match Git::from_text(script) {
        Some(Git::Clone { branch, repository }) => {
            job.fact("repository", repository);
            for branch in &branch {
                job.fact("ref", branch);
            }
        }
        Some(Git::Fetch { reference }) => job.replace_fact("ref", reference),
        Some(Git::Checkout { commit }) => job.fact("commit", commit),
        Some(Git::Remote { repository }) => job.fact("repository", repository),
        Some(Git::Pull { branch }) => job.fact("ref", branch),
        None => {}
    }
}
