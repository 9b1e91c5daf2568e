//! What a printed build means for a summary.

use cilog_core::{Job, Outcome, StepId, Summarize};

use super::{Line, Message};

#[derive(Clone, Default)]
pub(crate) struct Events {
    /// The build's outcome, if it has failed. A build that passes may have failed steps.
    failure: Option<Outcome>,
    /// The step to blame so far, and its depth.
    blamed: Option<(StepId, usize)>,
    has_left_blamed: bool,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match &line.message {
            Message::Build { url, status, builder, .. } => {
                job.saw_start();
                job.name(builder);
                job.fact("url", url);
                job.see(url);
                job.verdict(status.outcome());
                self.failure = Some(status.outcome()).filter(|it| it.is_failed());
            }
            Message::Summary { markdown } if self.failure.is_some() => job.error(markdown),
            Message::Summary { markdown: text } | Message::Text(text) => job.output(text),
            Message::Times { waited, ran, .. } => {
                if let Some(waited) = waited {
                    job.fact("queue_seconds", waited.as_secs_f64());
                }
                if let Some(ran) = ran {
                    job.fact("stated_seconds", ran.as_secs_f64());
                }
            }
            // The build's summary comes first, and can have lines like these.
            Message::CreatedBy { value } => job.replace_fact("triggered_by", value),
            Message::Commit { repository, commit, reference, .. } => {
                for (key, value) in
                    [("repository", repository), ("commit", commit), ("ref", reference)]
                {
                    if let Some(value) = value {
                        job.replace_fact(key, value);
                    }
                }
            }
            Message::Step { names, status, took, markdown, .. } => {
                let Some((name, parents)) = names.split_last() else { return };
                let step = job.start_step_at(parents.len(), name);
                job.mark_step(step, status.outcome());
                if let Some(took) = took {
                    job.time_step(step, None, *took);
                }
                if let Some(text) = markdown {
                    job.output(text);
                }
                self.consider(step, parents.len(), status.outcome());
            }
            _ => {}
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        if let Some(((step, _), outcome)) = self.blamed.zip(self.failure) {
            job.fail_step(step, outcome);
        }
    }
}

impl Events {
    /// A parent fails with its child, and is printed before it.
    fn consider(&mut self, step: StepId, depth: usize, outcome: Outcome) {
        self.has_left_blamed |= self.blamed.is_some_and(|(_, blamed)| depth <= blamed);
        if Some(outcome) == self.failure && !self.has_left_blamed {
            self.blamed = Some((step, depth));
        }
    }
}
