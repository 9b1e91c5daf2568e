//! Turns the worker's messages into a job's events.

use cilog_core::{Job, Outcome, Record, StepId, Summarize, Value};

use super::{Fault, Level, Line, Message, Verdict, facts};

#[derive(Debug, Clone, Default)]
pub(crate) struct Events {
    /// The latest one, which takes the blame for a failure that is only noticed after the download.
    remote_build: Option<StepId>,
    has_failed: bool,
    /// The log is from before June 2020, and will have no `Worker` line.
    is_legacy: bool,
}

#[derive(Record)]
#[cilog(grammar = "copr.pest")]
#[derive(Clone)]
struct TimeoutReason;

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        use Message::*;
        self.step(&line.message, job);
        facts::report(&line.message, job);
        match line.message {
            Starting => job.saw_start(),
            SettingUpBuilder { .. } => {
                self.is_legacy = true;
                job.saw_start();
            }
            BuildFailed { fault, .. } | BackendError { fault, .. } => self.fault(fault, job),
            Cancelled => self.stop(Outcome::Cancelled, job),
            // The errors of a builder that was given up do not explain those of the next.
            Retrying { .. } => job.forgive(),
            // Neither a result nor a cancel ended the job, so an error of the worker's did.
            MarkedFailed if !self.has_failed => job.fail_step(job.current_step(), Outcome::Infra),
            BuildFinished { failed: true, .. } => job.infer(Outcome::Failure),
            WorkerFinished { verdict, .. } => {
                let has_passed = verdict == Verdict::Succeeded;
                if has_passed {
                    job.forgive();
                }
                job.verdict(if has_passed { Outcome::Success } else { Outcome::Failure });
                job.saw_end();
            }
            SigningFinished => job.end_step(job.find_open_step("sign")),
            PackageBuilt { .. } => job.verdict(Outcome::Success),
            PackageFailed { reason, .. } if TimeoutReason::from_text(reason).is_some() => {
                self.stop(Outcome::Timeout, job);
            }
            PackageFailed { exit_code, details, .. } => {
                if let Some(code) = exit_code {
                    job.exit_code(code);
                }
                if let Some(text) = details {
                    job.output(text);
                }
                self.package_failed("build.log", job);
                job.verdict(Outcome::Failure);
            }
            JobEnded { .. } if self.has_failed => job.saw_end(),
            PubkeyAdded { .. } if self.is_legacy => job.saw_end(),
            CommandFinished { stdout, stderr, .. } | RemoteBuildStarted { stdout, stderr } => {
                for text in stdout.into_iter().chain(stderr) {
                    job.output(text);
                }
            }
            BuilderFinished { stdout: Some(text), .. } => job.output(text),
            _ if matches!(line.level, Level::Error | Level::Critical) => job.error(job.text()),
            Text(text) => job.output(text),
            _ => {}
        }
    }
}

impl Events {
    fn step(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        use Message::*;
        let name = match message {
            Starting | Retrying { .. } => "start",
            VmAllocationStarted | VmRequested { .. } => "allocate builder",
            VmAllocated { .. } | SettingUpBuilder { .. } => "prepare builder",
            RemoteBuild { .. } => "remote build",
            // mockchain is the one command that runs once the source package is made.
            SrpmReady { .. } => "remote build",
            DownloadingResults | RsyncStarted { .. } | RetrievalStarted { .. } => {
                "download results"
            }
            SigningStarted { .. } => "sign",
            UpdatingRepository { .. } | CreatingRepository { .. } | PulpUploaded { .. } => {
                "publish"
            }
            // These faults can come before any other line of their step.
            BuildFailed { fault: Some(Fault::PulpFailed | Fault::CreaterepoFailed), .. } => {
                "publish"
            }
            BuildFailed { fault: Some(Fault::ResultsMissing), .. } => "finish",
            ReadingDetails | BuildFinished { .. } | WorkerFinished { .. } | RetrievingPubkey => {
                "finish"
            }
            _ => return,
        };
        if job.find_open_step(name).is_none() {
            let step = job.start_step(name);
            if matches!(message, RemoteBuild { .. } | SrpmReady { .. }) {
                self.remote_build = Some(step);
            }
        }
    }

    fn fault(&mut self, fault: Option<Fault>, job: &mut Job<'_>) {
        match fault {
            // The worker repeats its error.
            _ if self.has_failed => {}
            Some(Fault::NoSuccessFile) => self.package_failed("builder-live.log", job),
            Some(Fault::TimedOut) => self.stop(Outcome::Timeout, job),
            Some(Fault::NameTooLong) => self.stop(Outcome::Failure, job),
            // The package built, or never got to. Signing and storage pass their tools' words on.
            _ => self.stop(Outcome::Infra, job),
        }
    }

    /// The reason is in another log.
    fn package_failed(&mut self, log: &str, job: &mut Job<'_>) {
        self.has_failed = true;
        job.fail_step(self.remote_build, Outcome::Failure);
        job.see(log);
    }

    fn stop(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        self.has_failed = true;
        job.reason(job.text());
        job.fail_step(job.current_step(), outcome);
        job.verdict(outcome);
    }
}
