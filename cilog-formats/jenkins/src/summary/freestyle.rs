//! The steps of a freestyle or a Maven job.

use cilog_core::{Job, Record, StepId, Suspect, Value};

use crate::Message;

#[derive(Record)]
#[cilog(grammar = "jenkins.pest")]
#[derive(Clone)]
enum BuildScript {
    Shell,
    Batch,
}

#[derive(Record)]
#[cilog(grammar = "jenkins.pest")]
#[derive(Clone)]
struct PublisherError;

#[derive(Clone, Default)]
pub(super) struct Freestyle {
    /// The program that is running, and whether it is a Maven job's Maven.
    program: Option<(StepId, bool)>,
    /// Where that Maven ended. Its failed tests make a build unstable without a word.
    maven: Option<Suspect>,
    has_maven_failed: bool,
    failed: Option<Suspect>,
    /// Whether Jenkins has reported an error of its own, as of a checkout, since the last program began.
    has_own_error: bool,
    /// The step that has just failed. It can say so twice.
    just_failed: Option<String>,
}

impl Freestyle {
    pub(super) fn record(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        let just_failed = self.just_failed.take();
        match *message {
            Message::Launch { command } => {
                self.has_own_error = false;
                let name = match BuildScript::from_text(command) {
                    Some(BuildScript::Shell) => "Execute shell",
                    Some(BuildScript::Batch) => "Execute Windows batch command",
                    None => command,
                };
                self.program = Some((self.start(name, job), false));
            }
            // The line before started Maven's process.
            Message::Maven { .. } => {
                let step = self.program.map_or_else(|| job.start_step(""), |(step, _)| step);
                job.rename_step(step, "Maven");
                self.program = Some((step, true));
            }
            Message::Phase => _ = self.start(job.text(), job),
            Message::MavenFailed => {
                self.has_maven_failed |= matches!(self.program, Some((_, true)));
                job.output(job.text());
            }
            Message::BuildStepFailed { title } if just_failed.as_deref() == Some(title) => {}
            Message::BuildStepFailed { title } => {
                self.fail(title, job);
                self.just_failed = Some(title.to_owned());
            }
            Message::Error { .. } if self.program.is_none() => {
                let is_of_publisher = PublisherError::from_text(job.text()).is_some();
                if is_of_publisher && self.has_own_error {
                    self.failed = self.failed.or(Some(job.suspect(job.current_step())));
                }
                self.has_own_error |= !is_of_publisher;
                job.error(job.text());
            }
            _ => job.output(job.text()),
        }
    }

    fn start(&mut self, name: &str, job: &mut Job<'_>) -> StepId {
        self.end_program(job);
        job.start_step(name)
    }

    fn end_program(&mut self, job: &mut Job<'_>) {
        if let Some((step, true)) = self.program.take() {
            self.maven = Some(job.suspect(step));
            self.failed = self.failed.or(self.maven.filter(|_| self.has_maven_failed));
        }
    }

    /// A step that starts no program shows only now. What explains it may be in the steps before.
    fn fail(&mut self, title: &str, job: &mut Job<'_>) {
        let runs_program = ["Execute ", "Invoke "].iter().any(|verb| title.starts_with(verb));
        let step = match self.program.take_if(|(_, is_maven)| runs_program && !*is_maven) {
            Some((step, _)) => step,
            None => self.start(title, job),
        };
        job.rename_step(step, title);
        job.exit_line(job.text());
        self.failed = self.failed.or(Some(job.suspect(step)));
        job.end_step(step);
    }

    pub(super) fn blame(&mut self, job: &mut Job<'_>) {
        self.end_program(job);
        let here = job.suspect(job.current_step());
        job.blame([self.failed.or(self.maven).unwrap_or(here)]);
    }
}
