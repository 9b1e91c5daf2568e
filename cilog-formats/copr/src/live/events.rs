//! What the records of `builder-live.log` mean for a summary.

use cilog_core::{Job, Outcome, Record, Summarize, Value};

use super::progress::Progress;
use super::{Key, Line};
use crate::mock::{Stage, Tool, Transition};

/// The lines that end a good build's log, in order. Newer builders get further.
#[derive(Default, Clone, Copy, PartialEq, PartialOrd)]
enum Milestone {
    #[default]
    Building,
    Built,
    MockFinished,
    ResultsStarted,
    ResultsFinished,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Traceback {
    #[default]
    None,
    /// The next line tells whose it is.
    Begun,
    Builders,
}

#[derive(Clone, Default)]
pub(crate) struct LiveEvents {
    progress: Progress,
    reached: Milestone,
    /// The milestone at which this builder's log ends.
    last: Option<Milestone>,
    is_past_head: bool,
    /// The lines are a copy of what a finished command printed, so they open no steps.
    is_replay: bool,
    traceback: Traceback,
    /// It may be a command's output, and is the builder's if the builder does no more.
    has_network_error: bool,
    status: Option<i64>,
    package: Option<String>,
    chroot: Option<String>,
}

impl Summarize<Line<'_>> for LiveEvents {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        let is_idle = !self.progress.is_busy();
        if self.traceback != Traceback::None || matches!(line, Line::Traceback) {
            self.follow_traceback(line, job);
        }
        match *line {
            Line::Tool(Tool::Text(text)) | Line::Stream { first_line: text } => job.output(text),
            Line::Greeting if !self.is_past_head => job.saw_start(),
            Line::BuilderVersion { version } if !self.is_past_head => {
                job.fact("agent_version", version);
                self.last = Some(match OldRelease::from_text(version) {
                    Some(OldRelease { before_results_tool: true }) => Milestone::MockFinished,
                    Some(_) => Milestone::ResultsStarted,
                    None => Milestone::ResultsFinished,
                });
            }
            Line::TaskEntry { key, value } if !self.is_past_head => self.setting(key, value, job),
            Line::Running { limit, program } if is_idle || limit.is_some() => {
                self.run(program, job)
            }
            Line::CommandEcho if is_idle => {}
            Line::CommandStatus { exit_code } if is_idle => {
                self.is_replay = true;
                self.status = Some(exit_code).filter(|code| *code != 0);
            }
            Line::ResultsStarted => {
                self.run("results", job);
                self.reached = Milestone::ResultsStarted;
            }
            Line::ResultsFinished => {
                // The builder only gets here after a good build, whatever the package printed.
                job.forgive();
                self.reached = Milestone::ResultsFinished;
            }
            Line::TimedOut => self.progress.time_out(job),
            Line::BuildError => {
                self.give_up(job);
                job.exit_line(job.text());
            }
            Line::NetworkError if is_idle && !self.is_replay => {
                self.give_up(job);
                job.reason(job.text());
            }
            Line::NetworkError if is_idle => {
                self.has_network_error = true;
                job.error(job.text());
            }
            Line::Traceback if is_idle && !self.is_replay && job.current_step().is_some() => {
                self.progress.fail(Outcome::Failure, job);
                job.output(job.text());
            }
            _ if self.is_replay => job.output(job.text()),
            _ => self.console(line, job),
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        match (&self.package, &self.chroot) {
            (Some(package), Some(chroot)) => job.name(format_args!("{package} ({chroot})")),
            (Some(name), None) | (None, Some(name)) => job.name(name),
            (None, None) => {}
        }
        if self.has_network_error && self.reached != Milestone::ResultsFinished {
            self.progress.fail(Outcome::Failure, job);
        }
        if self.reached >= self.last.unwrap_or(Milestone::MockFinished) {
            job.infer(Outcome::Success);
            job.saw_end();
        }
    }
}

impl LiveEvents {
    fn console(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match line {
            Line::Transition(transition) => {
                self.is_past_head = true;
                self.progress.transition(transition, job);
                if matches!(transition, Transition::StateFinished { stage: Some(Stage::Run), .. })
                    && self.reached == Milestone::Built
                {
                    self.reached = Milestone::MockFinished;
                }
            }
            Line::ItemDone { from_srpm, .. } => {
                job.forgive();
                self.reached = if *from_srpm { Milestone::Built } else { Milestone::Building };
            }
            Line::ItemFailed { .. } => {
                job.verdict(Outcome::Failure);
                self.progress.fail(Outcome::Failure, job);
                job.exit_line(job.text());
                // The states that failed are never finished. The command and mock's run go on.
                self.progress.unwind(2, job);
            }
            Line::CommandFailed => job.exit_line(job.text()),
            Line::Tool(tool) => self.progress.tool(tool, job),
            _ => job.output(job.text()),
        }
    }

    fn follow_traceback(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match self.traceback {
            Traceback::Builders if Interrupt::from_text(job.text()).is_some() => {
                job.verdict(Outcome::Cancelled);
                self.progress.fail(Outcome::Cancelled, job);
                job.reason(job.text());
            }
            Traceback::Builders => {}
            _ if matches!(line, Line::Traceback) => self.traceback = Traceback::Begun,
            _ if OwnFrame::from_text(job.text()).is_some() => {
                self.traceback = Traceback::Builders;
                job.verdict(Outcome::Failure);
                self.progress.fail(Outcome::Failure, job);
                job.saw_end();
            }
            _ => self.traceback = Traceback::None,
        }
    }

    fn run(&mut self, program: &str, job: &mut Job<'_>) {
        (self.traceback, self.has_network_error) = (Traceback::None, false);
        (self.is_past_head, self.is_replay, self.status) = (true, false, None);
        self.progress.start_command(program, job);
    }

    fn give_up(&mut self, job: &mut Job<'_>) {
        job.verdict(Outcome::Failure);
        self.progress.fail(Outcome::Failure, job);
        if let Some(code) = self.status {
            job.exit_code(code);
        }
        self.progress.unwind(0, job);
        self.is_replay = true;
        job.saw_end();
    }

    fn setting(&mut self, key: Option<Key>, value: Option<&str>, job: &mut Job<'_>) {
        let Some((key, value)) = key.zip(value) else { return };
        match key {
            Key::BuildId => job.fact("build_id", value),
            Key::GitHash => job.fact("commit", value),
            Key::GitRepo => job.fact("repository", value),
            Key::Submitter => job.fact("triggered_by", value),
            Key::Timeout => job.fact("timeout_seconds", value),
            Key::PackageName => self.package = Some(value.to_owned()),
            Key::Chroot => {
                job.fact("chroot", value);
                self.chroot = Some(value.to_owned());
            }
        }
    }
}

#[derive(Record)]
#[cilog(grammar = "copr-crash.pest")]
#[derive(Clone)]
struct OwnFrame;

#[derive(Record)]
#[cilog(grammar = "copr-crash.pest")]
#[derive(Clone)]
struct Interrupt;

/// A version of the builder whose log ends before `ResultsFinished`.
#[derive(Record)]
#[cilog(grammar = "copr-live.pest")]
#[derive(Clone)]
struct OldRelease {
    before_results_tool: bool,
}
