//! Turns sections into steps, and blames the stage that can have failed the job.

use std::collections::BTreeMap;
use std::time::Duration;

use cilog_core::limits::OPEN_STEPS;
use cilog_core::{Job, Outcome, Record, StepId, Summarize, Timestamp, Value};

use crate::{Line, Message, Piece};

/// A section's name, by what runs in it.
#[derive(Clone, Copy, PartialEq, Record)]
#[cilog(grammar = "gitlab.pest")]
enum Section {
    /// The job's script.
    ScriptStage,
    /// A stage that runs even after a failure, such as `after_script`.
    ClosingStage,
    /// Another of the runner's stages, such as `get_sources`.
    Stage,
    /// A section that the job marks itself.
    Custom,
}

impl Section {
    fn of(name: &str) -> Self {
        Self::from_text(name).unwrap_or(Self::Custom)
    }
}

#[derive(Record)]
#[cilog(grammar = "gitlab.pest")]
struct StageTitle;

#[derive(Record)]
#[cilog(grammar = "gitlab.pest")]
enum Notice<'a> {
    ScriptCancelled,
    OutOfTime,
    Retrying,
    GitFolder { workspace: &'a str },
}

#[derive(Record)]
#[cilog(grammar = "gitlab.pest")]
struct ExitInReason {
    #[cilog(with = cilog_core::units::decimal_or_hex)]
    exit_code: i64,
}

/// Whose text a line is likely to be.
#[derive(Default, Clone, Copy, PartialEq)]
enum Region {
    #[default]
    Unknown,
    Runner,
    Script,
}

#[derive(Default)]
pub(crate) struct Events {
    region: Region,
    awaits_title: bool,
    /// The starts of the open sections, in a log without timestamps.
    starts: Vec<(StepId, Timestamp)>,
    /// The runner's last stage, and the last attempt at each that can fail the job.
    stage: Option<StepId>,
    stages: BTreeMap<String, StepId>,
    /// The stage in which time ran out. Even one that cannot fail the job can use up its time.
    out_of_time: Option<StepId>,
    /// The last stage that can fail the job, and the job's own section that it left open.
    suspect: Option<StepId>,
    interrupted: Option<StepId>,
    /// A verdict within the script, which is only its output if the job goes on.
    doubtful: Option<(Outcome, Option<i64>)>,
    /// Its text, while it is the last line.
    last_words: Option<String>,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        for piece in &line.pieces {
            self.piece(piece, line.time.is_some(), job);
        }
        let (text, is_runners) = (job.text(), self.region != Region::Script);
        if text.is_empty() && !line.pieces.is_empty() {
            return;
        }
        self.last_words.take_if(|_| !text.trim_ascii().is_empty());
        let is_title = self.is_title(text);
        match line.message {
            Message::Text(_) if is_title => {}
            Message::Text(_) if self.region == Region::Runner => self.runners_text(text, job),
            Message::Command { .. } => self.doubtful = None,
            Message::RunnerVersion { version } if is_runners => {
                job.fact("agent_version", version);
                job.saw_start();
            }
            Message::Runner { description } if is_runners => job.fact("pool", description),
            Message::Executor { image } if is_runners => job.fact("image", image),
            Message::Host { name, .. } if is_runners => job.fact("machine", name),
            Message::Checkout { commit, reference } if is_runners => {
                job.fact("short_commit", commit);
                job.fact("ref", reference);
            }
            Message::Succeeded if is_runners => {
                job.verdict(Outcome::Success);
                job.saw_end();
            }
            Message::Exited { exit_code } => self.fail(Outcome::Failure, Some(exit_code), job),
            Message::TimedOut { limit } => {
                job.fact("timeout_seconds", limit.as_secs());
                self.fail(Outcome::Timeout, None, job);
            }
            Message::StageTimedOut => self.fail(Outcome::Timeout, None, job),
            Message::Cancelled => self.fail(Outcome::Cancelled, None, job),
            Message::SystemFailure { reason } => self.fail_for(reason, Outcome::Infra, job),
            Message::Failed { reason } => self.fail_for(reason, Outcome::Failure, job),
            Message::LogLimit { .. } => job.saw_gap(),
            Message::Error { .. } if self.region == Region::Runner => job.error(text),
            _ => job.output(text),
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        if let Some((outcome, exit_code)) = self.doubtful {
            if let (Some(text), None) = (&self.last_words, exit_code) {
                job.reason(text);
            }
            self.settle(outcome, exit_code, job);
        }
    }
}

impl Events {
    fn piece(&mut self, piece: &Piece<'_>, is_stamped: bool, job: &mut Job<'_>) {
        match *piece {
            Piece::SectionStart { at, name, .. } => {
                self.doubtful = None;
                let step = self.start(name, job);
                if !is_stamped && self.starts.len() < OPEN_STEPS {
                    self.starts.push((step, at));
                }
            }
            Piece::SectionEnd { at, name } => {
                self.doubtful = None;
                self.end(name, at, job);
            }
            Piece::Unterminated { text } if self.is_title(text) => {}
            Piece::Unterminated { text } => job.output(text),
        }
    }

    fn is_title(&mut self, text: &str) -> bool {
        std::mem::take(&mut self.awaits_title) && StageTitle::from_text(text).is_some()
    }

    /// A log can end at a notice, when GitLab stops taking the output of a job that it has ended.
    fn runners_text(&mut self, text: &str, job: &mut Job<'_>) {
        match Notice::from_text(text) {
            Some(Notice::ScriptCancelled) => job.fail_step(self.suspect, Outcome::Cancelled),
            Some(Notice::OutOfTime) => {
                self.out_of_time = self.out_of_time.or(self.stage);
                if self.stage == self.suspect {
                    job.fail_step(self.suspect, Outcome::Timeout);
                }
            }
            Some(Notice::Retrying) => job.forgive(),
            Some(Notice::GitFolder { workspace }) => job.fact("workspace", workspace),
            None => {}
        }
        job.output(text);
    }

    fn start(&mut self, name: &str, job: &mut Job<'_>) -> StepId {
        let section = Section::of(name);
        // A script may give a section of its own the name of a stage.
        let is_in_script = self.region == Region::Script && section != Section::ClosingStage;
        if section == Section::Custom || is_in_script {
            self.awaits_title = false;
            return job.start_inner_step(name);
        }
        let step = job.start_step(name);
        self.stage = Some(step);
        self.starts.clear();
        self.awaits_title = true;
        self.region = match (section, name) {
            (Section::ScriptStage, _) | (Section::ClosingStage, "after_script") => Region::Script,
            _ => Region::Runner,
        };
        if section != Section::ClosingStage {
            (self.suspect, self.interrupted, self.out_of_time) = (Some(step), None, None);
            if let Some(last_attempt) = self.stages.insert(name.to_owned(), step) {
                job.mark_step(last_attempt, Outcome::Failure);
                job.forgive_before(step);
            }
        }
        step
    }

    fn end(&mut self, name: &str, at: Timestamp, job: &mut Job<'_>) {
        let step = job.find_open_step(name);
        if step.is_some() && step == self.suspect {
            self.interrupted = job.current_step();
        }
        if let Some(index) = self.starts.iter().rposition(|(id, _)| Some(*id) == step) {
            for (id, started) in self.starts.drain(index..) {
                let nanos = u64::try_from(at.unix_nanos() - started.unix_nanos());
                job.time_step(id, Some(started), Duration::from_nanos(nanos.unwrap_or(0)));
            }
        }
        job.end_step(step);
        self.awaits_title = false;
        let ends_stage = match self.region {
            Region::Script => step == self.stage,
            _ => Section::of(name) != Section::Custom,
        };
        if ends_stage {
            self.region = Region::Runner;
        }
    }

    fn fail_for(&mut self, reason: &str, outcome: Outcome, job: &mut Job<'_>) {
        self.fail(outcome, None, job);
        if self.region != Region::Script
            && let Some(ExitInReason { exit_code }) = ExitInReason::from_text(reason)
        {
            job.exit_code(exit_code);
        }
    }

    fn fail(&mut self, outcome: Outcome, exit_code: Option<i64>, job: &mut Job<'_>) {
        if self.region == Region::Script {
            (self.doubtful, self.last_words) =
                (Some((outcome, exit_code)), Some(job.text().to_owned()));
            return job.exit_line(job.text());
        }
        match exit_code {
            Some(_) => job.exit_line(job.text()),
            None => job.reason(job.text()),
        }
        self.settle(outcome, exit_code, job);
    }

    fn settle(&self, outcome: Outcome, exit_code: Option<i64>, job: &mut Job<'_>) {
        if let Some(code) = exit_code {
            job.exit_code(code);
        }
        let out_of_time = self.out_of_time.filter(|_| outcome == Outcome::Timeout);
        let blamed = out_of_time.or(self.suspect);
        job.mark_step(self.interrupted.filter(|_| blamed == self.suspect), outcome);
        job.fail_step(blamed, outcome);
        job.verdict(outcome);
        job.saw_end();
    }
}
