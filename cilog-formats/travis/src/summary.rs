//! Turns commands into steps, and blames the first that fails.

use cilog_core::{Job, Outcome, Record, StepId, Summarize, Value};

use crate::{Line, Message, Piece, facts};

/// A fold's name, by what the fold holds.
#[derive(Clone, Copy, PartialEq, Record)]
#[cilog(grammar = "travis.pest")]
enum Fold<'a> {
    /// The versions of the image's software.
    SystemDump,
    /// The worker's description.
    WorkerDump,
    /// A command that cannot fail the job, such as `after_script.2`.
    AfterPhase,
    /// A command whose failure stops the job, such as `install.1`.
    MainPhase,
    /// Any other fold, of Travis or of the job.
    Custom(&'a str),
}

impl<'a> Fold<'a> {
    fn of(name: &'a str) -> Self {
        Self::from_text(name.trim_end()).unwrap_or(Self::Custom(name))
    }
}

#[derive(Record)]
#[cilog(grammar = "travis.pest")]
struct LongCommandEnd {
    stops_job: bool,
    exit_code: i64,
}

#[derive(Record)]
#[cilog(grammar = "travis.pest")]
struct ReportedLate;

#[derive(Record)]
#[cilog(grammar = "travis.pest")]
enum GivingUp {
    ServiceFault,
    DownloadFailed,
    InstallFailed,
    Refused,
}

/// What a line without a meaning of its own is, where it stands.
#[derive(Default, Clone, Copy, PartialEq)]
enum Region {
    #[default]
    Output,
    Dump,
    LongCommand,
}

#[derive(Default)]
pub(crate) struct Events {
    region: Region,
    /// The last command's step, and its first line.
    step: Option<StepId>,
    script: String,
    reported_late: Option<StepId>,
    /// A command that failed unreported, so that the job stops at a later one.
    culprit: Option<StepId>,
    /// The open timers. Only the outermost is Travis's own.
    timers: usize,
    /// Whether the last outermost timer belongs to `step`.
    is_timed: bool,
    /// The step of `R CMD check`, whose failure Travis reports only after it has printed its logs.
    r_check: Option<StepId>,
    is_past_checkout: bool,
    is_past_script: bool,
    is_after_script: bool,
    has_failed: bool,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        for piece in &line.pieces {
            self.piece(piece, job);
        }
        let text = job.text();
        if !self.is_running()
            && self.region != Region::LongCommand
            && let Some(giving_up) = GivingUp::from_text(text)
        {
            return self.give_up(&giving_up, job);
        }
        match line.message {
            Message::Text("") if !line.pieces.is_empty() => {}
            Message::Command { command: script } if !self.is_running() => self.command(script, job),
            Message::Exited { command, exit_code } => self.exited(Some(command), exit_code, job),
            Message::Errored { command, exit_code, phase } => {
                if let Some(phase) = phase {
                    job.fact("errored_in", phase);
                }
                self.errored(Some(command), exit_code, job);
            }
            // The command's output is still to come, and so is Travis's own exit line.
            Message::Waited { exit_code: 0, .. } => {}
            Message::Waited { .. } if self.is_running() => job.exit_line(text),
            Message::Waited { exit_code, .. } => self.failed(None, exit_code, job),
            Message::LongCommand { command: script } if self.awaits_report(script) => {
                self.region = Region::LongCommand;
            }
            Message::Retrying { .. } if self.decides() => job.forgive(),
            Message::Retrying { .. } => {}
            Message::GaveUp { .. } => {
                job.exit_line(text);
                if !self.is_past_checkout && facts::is_clone(&self.script) {
                    self.culprit = self.step;
                }
            }
            Message::WaitLimit { .. } if self.decides() => {
                job.reason(text);
                job.infer(Outcome::Timeout);
            }
            Message::Done { exit_code } => self.done(exit_code, job),
            Message::Stopped => self.end(Outcome::Failure, job),
            Message::Aborted if !self.is_running() => self.aborted(self.step, job),
            Message::CheckFailed if !self.is_running() => self.aborted(self.reported_late, job),
            Message::Stalled | Message::TimedOut => self.killed(Outcome::Timeout, job),
            Message::LogLimit => self.killed(Outcome::Failure, job),
            Message::Cancelled => self.killed(Outcome::Cancelled, job),
            Message::Heading if self.step.is_none() => {
                self.region = Region::Dump;
                job.saw_start();
            }
            Message::Worker { is_first_line: true, name } if self.step.is_none() => {
                job.fact("machine", name);
                job.saw_start();
            }
            _ => match self.region {
                Region::Output => job.output(text),
                Region::Dump => facts::of_dump(&line.message, job),
                Region::LongCommand => self.long_command(job),
            },
        }
    }
}

/// Markers and commands.
impl Events {
    fn piece(&mut self, piece: &Piece<'_>, job: &mut Job<'_>) {
        match *piece {
            Piece::Unterminated { text } if self.region == Region::Output => job.output(text),
            Piece::Unterminated { .. } => {}
            Piece::FoldStart { name } => self.start_fold(Fold::of(name), job),
            Piece::FoldEnd { name } => self.end_fold(Fold::of(name)),
            Piece::TimerStart { .. } => {
                self.is_timed &= self.timers > 0;
                self.timers += 1;
            }
            Piece::TimerEnd { started, took, .. } => {
                self.timers = self.timers.saturating_sub(1);
                let step = self.step.filter(|_| self.is_timed && self.timers == 0);
                if let Some(took) = took {
                    job.time_step(step, started, took);
                }
            }
        }
    }

    fn start_fold(&mut self, fold: Fold<'_>, job: &mut Job<'_>) {
        // A running command's folds are its own, whatever their names.
        match fold {
            Fold::SystemDump | Fold::WorkerDump if !self.is_running() && !self.is_past_checkout => {
                self.region = Region::Dump;
            }
            Fold::AfterPhase if !self.is_running() || self.is_past_script => {
                (self.timers, self.is_after_script) = (0, true);
                (self.is_past_checkout, self.is_past_script) = (true, true);
            }
            Fold::MainPhase => {
                (self.region, self.is_past_checkout) = (Region::Output, true);
                self.culprit = None;
            }
            Fold::Custom("apt-get.diagnostics") => self.culprit = self.step,
            Fold::Custom("fail") if self.r_check.is_some() => {
                job.fail_step(self.r_check.take(), Outcome::Failure);
                self.region = Region::Output;
            }
            _ => self.region = Region::Output,
        }
    }

    fn end_fold(&mut self, fold: Fold<'_>) {
        self.region = Region::Output;
        if fold == Fold::Custom("R-check") {
            self.r_check = self.step;
        }
        self.is_after_script &= fold != Fold::AfterPhase;
        self.is_past_checkout |= self.step.is_some() && fold == Fold::Custom("git.checkout");
    }

    /// While a command runs, a line that looks like another is its output.
    fn is_running(&self) -> bool {
        self.timers > 0 && self.is_timed
    }

    fn command(&mut self, script: &str, job: &mut Job<'_>) {
        self.step = Some(job.start_step(script));
        script.clone_into(&mut self.script);
        self.timers = self.timers.min(1);
        (self.region, self.is_timed) = (Region::Output, self.timers > 0);
        if ReportedLate::from_text(script).is_some() {
            self.reported_late = self.step;
        }
        if !self.is_past_checkout {
            self.culprit.take_if(|_| facts::is_clone(script));
            facts::of_checkout(script, job);
        }
    }

    fn awaits_report(&self, script: &str) -> bool {
        self.script == script || (self.is_timed && self.timers == 0)
    }

    fn long_command(&mut self, job: &mut Job<'_>) {
        match LongCommandEnd::from_text(job.text()) {
            Some(LongCommandEnd { stops_job: true, exit_code }) => {
                self.errored(None, exit_code, job)
            }
            Some(LongCommandEnd { exit_code, .. }) => self.exited(None, exit_code, job),
            None => {}
        }
    }
}

/// Failures, and the end.
impl Events {
    fn decides(&self) -> bool {
        !self.has_failed && !self.is_after_script
    }

    fn exited(&mut self, command: Option<&str>, exit_code: i64, job: &mut Job<'_>) {
        if exit_code == 0 {
            job.mark_step(self.step, Outcome::Success);
        } else {
            self.failed(command, exit_code, job);
        }
        job.end_step(self.step.take());
        (self.region, self.timers, self.is_timed) = (Region::Output, 0, false);
        self.is_past_checkout = true;
    }

    fn errored(&mut self, command: Option<&str>, exit_code: i64, job: &mut Job<'_>) {
        let culprit = self.culprit.take().filter(|_| self.decides());
        if culprit.is_some() {
            job.fail_step(culprit, Outcome::Failure);
        }
        self.exited(command.filter(|_| culprit.is_none()), exit_code, job);
        job.verdict(Outcome::Failure);
    }

    fn failed(&mut self, command: Option<&str>, exit_code: i64, job: &mut Job<'_>) {
        job.exit_line(job.text());
        // Without a timer the echo may be missing, or be a tool's own.
        if let Some(command) = command.filter(|_| !self.is_timed) {
            let step = *self.step.get_or_insert_with(|| job.start_step(command));
            job.rename_step(step, command);
        }
        job.mark_step(self.step, Outcome::Failure);
        if self.decides() {
            self.has_failed = true;
            job.fail_step(self.step, Outcome::Failure);
            job.exit_code(exit_code);
        }
    }

    fn done(&mut self, exit_code: i64, job: &mut Job<'_>) {
        if exit_code == 0 || !self.has_failed {
            job.exit_code(exit_code);
        }
        job.verdict(if exit_code == 0 { Outcome::Success } else { Outcome::Failure });
        job.end_step(self.step.take());
        job.saw_end();
    }

    fn give_up(&mut self, giving_up: &GivingUp, job: &mut Job<'_>) {
        let (step, outcome) = match giving_up {
            GivingUp::InstallFailed => return self.aborted(self.reported_late, job),
            GivingUp::DownloadFailed => (self.step, Outcome::Failure),
            GivingUp::Refused => (None, Outcome::Failure),
            GivingUp::ServiceFault => (None, Outcome::Infra),
        };
        self.step = step;
        self.killed(outcome, job);
    }

    fn aborted(&mut self, step: Option<StepId>, job: &mut Job<'_>) {
        job.exit_line(job.text());
        self.step = step;
        self.end(Outcome::Failure, job);
    }

    fn killed(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        job.reason(job.text());
        self.end(outcome, job);
    }

    fn end(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        self.has_failed = true;
        job.fail_step(self.step, outcome);
        job.verdict(outcome);
        job.saw_end();
    }
}
