//! What all kinds of build share: the clock, the facts and the result.

mod freestyle;
mod parallel;
mod pipeline;

use cilog_core::{Job, Outcome, Record, Summarize, TimeOfDay, Timestamp, Value};

use self::freestyle::Freestyle;
use self::pipeline::Pipeline;
use crate::{BuildResult, Line, Message};

#[derive(Record)]
#[cilog(grammar = "jenkins.pest")]
#[derive(Clone)]
struct Rejection;

#[derive(Clone, Default)]
pub(crate) struct Events {
    /// The pattern of the stamps on Jenkins's own lines, and whether it has two blanks.
    stamps: Option<([bool; 3], bool)>,
    /// Libraries are checked out before there is a workspace.
    has_workspace: bool,
    pipeline: Option<Pipeline>,
    freestyle: Freestyle,
    /// The outcome of a build that was stopped.
    stopped: Option<Outcome>,
    is_finished: bool,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        let is_indented = self.read_stamp(line, job);
        match line.message {
            Message::StartedBy { .. } => job.saw_start(),
            Message::RunningOn { .. } if !self.has_workspace => self.has_workspace = true,
            Message::Repository { url } if self.has_workspace => job.fact("repository", url),
            Message::Checkout { commit, reference } if self.has_workspace => {
                job.fact("commit", commit);
                job.fact("ref", reference);
            }
            Message::Notice | Message::Repository { .. } | Message::Checkout { .. } => {}
            Message::Finished { result } => self.finish_as(result, job),
            Message::Text(text) if is_indented => job.output(&format!(" {text}")),
            _ => self.build(&line.message, job),
        }
    }
}

impl Events {
    /// Says whether the stamp took a blank of the text's.
    fn read_stamp(&mut self, line: &Line<'_>, job: &mut Job<'_>) -> bool {
        let pattern = [line.date_and_time.is_some(), line.clock.is_some(), line.elapsed.is_some()];
        let is_own = !matches!(
            line.message,
            Message::Text(_) | Message::Error { .. } | Message::Exception | Message::MavenFailed
        );
        if is_own && pattern.contains(&true) {
            self.stamps.get_or_insert((pattern, line.is_padded));
        }
        let Some((_, is_padded)) = self.stamps.filter(|(known, _)| *known == pattern) else {
            return line.is_padded;
        };
        let since_start = || -> Option<TimeOfDay> {
            Some(Timestamp::from_unix_nanos(0)?.checked_add(line.elapsed?)?.time_of_day())
        };
        if let Some(time) = line.date_and_time {
            job.at(time);
        }
        if let Some(time) = line.clock.or_else(since_start) {
            job.at_time_of_day(time);
        }
        line.is_padded && !is_padded
    }

    fn build(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        use Message::{BlockClose, BuildStepFailed, Launch, PipelineStart, StageStart, Step};
        if matches!(message, PipelineStart | Step { .. } | StageStart { .. }) {
            self.pipeline.get_or_insert_default();
            job.saw_start();
        }
        let goes_on =
            matches!(message, Step { .. } | BlockClose | Launch { .. } | BuildStepFailed { .. });
        // That was the result of another build, whose log this one printed.
        if goes_on && std::mem::take(&mut self.is_finished) {
            job.forgive();
        }
        let is_final = self.pipeline.as_ref().is_none_or(Pipeline::has_ended);
        let is_in_script = self.pipeline.as_ref().is_none_or(Pipeline::is_in_script);
        if matches!(message, Message::Retrying) && !is_in_script {
            self.stopped = None;
        }
        let stopped = match message {
            Message::Aborted if is_in_script && Rejection::from_text(job.text()).is_some() => None,
            Message::TimedOut if is_final => Some(Outcome::Timeout),
            Message::Aborted | Message::Superseded => Some(Outcome::Cancelled),
            Message::AgentLost => Some(Outcome::Infra),
            _ => None,
        };
        if stopped.is_some() {
            self.stopped = self.stopped.or(stopped);
            job.reason(job.text());
        }
        match &mut self.pipeline {
            Some(pipeline) if stopped.is_some() => pipeline.stop(job),
            Some(pipeline) => pipeline.record(message, job),
            None if stopped.is_some() => {}
            None => self.freestyle.record(message, job),
        }
    }

    fn finish_as(&mut self, result: BuildResult, job: &mut Job<'_>) {
        let is_out_of_time = self.pipeline.as_ref().is_some_and(Pipeline::is_out_of_time);
        let outcome = match (result, self.stopped) {
            (BuildResult::Success, _) => Outcome::Success,
            (BuildResult::Unstable, _) => Outcome::Failure,
            (_, Some(stopped)) => stopped,
            (BuildResult::Aborted, None) if is_out_of_time => Outcome::Timeout,
            (BuildResult::Aborted, None) => Outcome::Cancelled,
            (BuildResult::Failure, None) => Outcome::Failure,
            (BuildResult::NotBuilt, None) => Outcome::Skipped,
        };
        match &mut self.pipeline {
            _ if !outcome.is_failed() => {}
            Some(pipeline) => pipeline.blame(result, outcome, job),
            None => self.freestyle.blame(job),
        }
        job.verdict(outcome);
        job.saw_end();
        self.is_finished = true;
    }
}
