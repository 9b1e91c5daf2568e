//! What the Scheduler's records mean for a summary.

use cilog_core::{Job, Outcome, Summarize};

use super::{Buildbucket, Gitiles, Line, Message, Proto, Status, UrlFetch};
use crate::BuildState;
use crate::build::Build;

#[derive(Clone, Default)]
pub(crate) struct Events;

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        if let Some(time) = line.time {
            job.at_time_of_day(time);
        }
        match &line.message {
            Message::Queued => {
                job.saw_start();
                enter("queued", job);
            }
            Message::TriggeredBy { identity } => job.fact("triggered_by", identity),
            Message::Starting { attempt } => {
                job.replace_fact("attempts", attempt);
                job.end_step(job.find_open_step("queued"));
            }
            Message::GaveUp => {
                stop(Outcome::Infra, job);
                job.saw_end();
            }
            Message::ManuallyAborted { .. } | Message::LaunchSkipped { .. } => {
                stop(Outcome::Cancelled, job);
            }
            Message::Finished { took, status } => {
                if let Some(took) = took {
                    job.fact("stated_seconds", took.as_secs_f64());
                }
                settle(outcome(*status), job);
                job.saw_end();
            }
            Message::TimerScheduled { timer, .. } => job.fact("invocation", timer.invocation),
            // The Scheduler has lost track of the build, whose own result is not known.
            Message::TimerError { .. } | Message::NotificationError { .. } => {
                job.error(job.text());
                job.infer(Outcome::Infra);
            }
            Message::ControllerError { .. }
            | Message::AbortError { .. }
            | Message::UrlFetch(UrlFetch::FetchError { .. })
            | Message::Gitiles(
                Gitiles::PollError { .. }
                | Gitiles::NoProgress { .. }
                | Gitiles::RefsUnmatched { .. },
            ) => job.error(job.text()),
            Message::Buildbucket(message) => buildbucket(message, job),
            Message::Gitiles(Gitiles::Polling { url, .. }) => {
                job.fact("repository", url);
                enter("running", job);
            }
            Message::Noop { .. } | Message::UrlFetch(UrlFetch::HttpRequest { .. }) => {
                enter("running", job);
            }
            Message::UrlFetch(UrlFetch::HttpResponse { http_status: 400.., .. }) => {
                job.error(job.text())
            }
            Message::UrlFetch(UrlFetch::HttpResponse { .. }) | Message::Text(_) => {
                job.output(job.text())
            }
            Message::Cut { .. } => job.saw_gap(),
            _ => {}
        }
    }
}

fn buildbucket(message: &Buildbucket<'_>, job: &mut Job<'_>) {
    match message {
        Buildbucket::BuildRequest { proto } => drop(read(proto, job)),
        Buildbucket::BuildScheduled { proto } | Buildbucket::BuildResponse { proto } => {
            // The errors of earlier attempts were transient.
            job.forgive();
            read(proto, job);
            enter("scheduled", job);
        }
        Buildbucket::TaskUrl { url } => {
            job.replace_fact("url", url);
            job.see(url);
        }
        Buildbucket::BuildStatus { status: BuildState::Started } => enter("running", job),
        Buildbucket::BuildEnded { proto } => {
            if let Some(build) = read(proto, job) {
                end_build(&build, job);
            }
        }
        Buildbucket::UnexpectedStatus { .. } => job.reason(job.text()),
        Buildbucket::TopicError { .. }
        | Buildbucket::ScheduleError { .. }
        | Buildbucket::BuildFetchError { .. } => job.error(job.text()),
        _ => {}
    }
}

/// Takes the facts and the date from a record's JSON.
fn read(proto: &Proto<'_>, job: &mut Job<'_>) -> Option<Build> {
    job.not_output();
    let build: Build = proto.json.as_ref()?.decode().ok()?;
    build.describe(job);
    if let Some(latest) = build.times().into_iter().flatten().max() {
        job.date_near(latest);
    }
    Some(build)
}

fn end_build(build: &Build, job: &mut Job<'_>) {
    let [created, started, ended] = build.times();
    for (key, from, to) in [("queue_seconds", created, started), ("run_seconds", started, ended)] {
        let took = from.zip(to).and_then(|(from, to)| to.duration_since(from));
        if let Some(took) = &took {
            job.fact(key, took.as_secs_f64());
        }
    }
    // A short build can end before the Scheduler has seen it run.
    if started.is_some() {
        enter("running", job);
    }
    settle(build.outcome(), job);
}

fn enter(phase: &str, job: &mut Job<'_>) {
    if job.find_open_step(phase).is_none() {
        job.start_step(phase);
    }
}

fn stop(outcome: Outcome, job: &mut Job<'_>) {
    job.reason(job.text());
    settle(outcome, job);
}

fn settle(outcome: Outcome, job: &mut Job<'_>) {
    job.verdict(outcome);
    if outcome.is_failed() {
        job.fail_step(job.current_step(), outcome);
    }
    job.end_step(job.current_step());
}

fn outcome(status: Status) -> Outcome {
    match status {
        Status::Succeeded => Outcome::Success,
        Status::Failed => Outcome::Failure,
        Status::Aborted | Status::Overrun => Outcome::Cancelled,
    }
}
