//! The task's name and facts.

use cilog_core::{Job, Value};

use crate::{Message, MountMessage, WorkerLevel, WorkerLine, WorkerMessage};

/// Each message is parsed from the rest of its line, so their number is bounded.
const GLUED_MESSAGES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Facts {
    bytes_fetched: Option<u64>,
    /// The indent of the task definition's `metadata`, while inside it.
    metadata: Option<usize>,
    /// The fact that the definition's next items belong to.
    list: Option<&'static str>,
}

impl Facts {
    pub(super) fn worker(&mut self, line: &WorkerLine<'_>, job: &mut Job<'_>) {
        use WorkerMessage as M;
        match &line.message {
            M::TaskIdentified { task_id, worker_id } => {
                job.saw_start();
                job.fact("build_id", task_id);
                if let Some(id) = worker_id {
                    job.fact("machine", id);
                }
            }
            M::WorkerSettings { pool } => {
                job.saw_start();
                job.fact("pool", pool);
            }
            M::Setting { name, value: Some(value) } if line.level.is_none() => {
                let key = match *name {
                    "instance-id" => "machine",
                    "image" | "ami-id" => "image",
                    "version" => "agent_version",
                    _ => return,
                };
                if let Ok(value) = value.decode::<String>() {
                    job.fact(key, value);
                }
            }
            M::DefinitionField { indent, name, value }
                if line.level == Some(WorkerLevel::Warning) =>
            {
                self.definition(*indent, name, *value, job);
            }
            M::DefinitionItem { value, .. } => {
                if let Some(key) = &self.list {
                    job.list_fact(key, value);
                }
            }
            M::WorkerId { id } => job.fact("machine", id),
            M::WorkerType { name } | M::WorkerPool { name } => job.fact("pool", name),
            M::WorkerVersion { version } => job.fact("agent_version", version),
            M::ImageLoaded { image_id, .. } => job.fact("image", image_id),
            M::TaskTimedOut { limit } => job.fact("timeout_seconds", limit.as_secs()),
            M::TaskDuration { took } | M::TaskCompleted { took, .. } => {
                job.fact("stated_seconds", format_args!("{:.3}", took.as_secs_f64()));
            }
            M::FileUpload { name, .. } => job.list_fact("artifacts", name),
            M::Mount { message } => match message {
                MountMessage::MountDownloaded { bytes, .. } => self.fetched(*bytes),
                MountMessage::CacheCreated { name, .. } => job.list_fact("caches_missed", name),
                MountMessage::CacheReused { name, .. } => job.list_fact("caches_restored", name),
                _ => {}
            },
            _ => {}
        }
    }

    fn definition(&mut self, indent: usize, name: &str, value: Option<&str>, job: &mut Job<'_>) {
        self.metadata = self.metadata.filter(|outer| indent > *outer);
        self.list = None;
        match (name, value) {
            ("dependencies", None) => self.list = Some("dependencies"),
            ("retry", None) => self.list = Some("retry_exit_codes"),
            ("metadata", None) => self.metadata = Some(indent),
            ("name", Some(name)) if self.metadata.is_some() => job.name(name),
            ("taskGroupId", Some(id)) => job.fact("task_group", id),
            ("taskQueueId", Some(pool)) => job.fact("pool", pool),
            ("maxRunTime", Some(seconds)) => job.fact("timeout_seconds", seconds),
            _ => {}
        }
    }

    pub(super) fn output(&mut self, message: &Message<'_>) {
        let messages =
            std::iter::successors(Some(message.clone()), |it| Message::from_text(glued(it)?));
        for message in messages.take(GLUED_MESSAGES) {
            if let Message::FetchDownloaded { bytes, .. } = message {
                self.fetched(bytes);
            }
        }
    }

    fn fetched(&mut self, bytes: u64) {
        self.bytes_fetched = Some(self.bytes_fetched.unwrap_or(0).saturating_add(bytes));
    }

    pub(super) fn finish(&self, job: &mut Job<'_>) {
        if let Some(bytes) = self.bytes_fetched {
            job.fact("bytes_fetched", bytes);
        }
    }
}

fn glued<'a>(message: &Message<'a>) -> Option<&'a str> {
    match message {
        Message::FetchAttempt { glued, .. }
        | Message::FetchDownloading { glued, .. }
        | Message::FetchDownloaded { glued, .. }
        | Message::FetchVerified { glued, .. }
        | Message::FetchExtracting { glued, .. }
        | Message::FetchExtracted { glued, .. }
        | Message::FetchRemoving { glued, .. } => *glued,
        _ => None,
    }
}
