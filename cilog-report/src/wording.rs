//! The words and choices that the terminal's and Markdown's summaries share.

use std::collections::BTreeMap;
use std::fmt;

use cilog_core::{
    Basis, Category, ErrorMark, Outcome, Problem, Step, Summary, TestResult, TestStatus,
};

use crate::builds::Build;

pub(crate) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        ..60 => format!("{seconds:.1}s"),
        whole @ ..3600 => format!("{}m{:02}s", whole / 60, whole % 60),
        whole @ ..360_000 => format!("{}h{:02}m", whole / 3600, whole / 60 % 60),
        whole => format!("{}d", whole / 86_400),
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Success => "Passed",
        Outcome::Failure => "Failed",
        Outcome::Cancelled => "Cancelled",
        Outcome::Timeout => "Timed out",
        Outcome::Infra => "Service fault",
        Outcome::Skipped => "Skipped",
        Outcome::Unknown => "No verdict",
    }
}

/// Shows as `5 jobs: 2 failed, 3 passed`, with the bad news first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outcomes(BTreeMap<(bool, &'static str), usize>);

impl Outcomes {
    pub(crate) fn add(&mut self, outcome: Outcome) {
        *self.0.entry((!outcome.is_failed(), verdict(outcome))).or_default() += 1;
    }

    pub(crate) fn jobs(&self) -> usize {
        self.0.values().sum()
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self
            .0
            .iter()
            .map(|((_, verdict), count)| format!("{count} {}", verdict.to_lowercase()));
        write!(f, "{}: {}", counted(self.jobs(), "job"), counts.collect::<Vec<_>>().join(", "))
    }
}

/// The tool and the test, as far as they are known.
pub(crate) fn tool_and_test(cause: &Problem) -> Vec<&str> {
    cause.tool.iter().chain(&cause.test).map(String::as_str).collect()
}

pub(crate) fn title(job: &Summary) -> &str {
    job.job.as_deref().unwrap_or(if job.source == "-" { "standard input" } else { &job.source })
}

/// The first cause's category, in words.
pub(crate) fn category(job: &Summary) -> Option<&'static str> {
    Some(match job.causes.first()?.category? {
        // The verdict has said it.
        Category::Timeout if job.outcome == Outcome::Timeout => return None,
        Category::Infra if job.outcome == Outcome::Infra => return None,
        Category::Test => "test failure",
        Category::Compile => "compile error",
        Category::Lint => "lint error",
        Category::Dependency => "dependency problem",
        Category::Config => "config problem",
        Category::Network => "network error",
        Category::Resources => "out of resources",
        Category::Timeout => "timeout",
        Category::Infra => "infra fault",
        _ => return None,
    })
}

/// `2 failed, 1 flaky, 310 passed`
pub(crate) fn test_totals(job: &Summary) -> Option<String> {
    let tests = job.tests.as_ref()?;
    let counts = [
        (tests.failed, "failed"),
        (tests.flaky, "flaky"),
        (tests.passed, "passed"),
        (tests.skipped, "skipped"),
    ];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, status)| format!("{count} {status}"))
        .collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}

pub(crate) fn flaky_tests(job: &Summary) -> Vec<&TestResult> {
    job.tests
        .iter()
        .flat_map(|it| &it.failures)
        .filter(|it| it.status == TestStatus::Flaky)
        .collect()
}

/// The format, the exit code, the time, and how far to trust the verdict.
pub(crate) fn details(job: &Summary) -> String {
    let is_inferred = !job.outcome_stated && job.outcome != Outcome::Unknown;
    let details = [
        Some(job.format.clone()),
        job.exit_code.map(|code| format!("exit code {code}")),
        job.seconds.map(duration),
        is_inferred.then(|| "outcome inferred".to_owned()),
        (!job.complete).then(|| "the log is incomplete".to_owned()),
    ];
    details.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The error mark of a job whose pass is only inferred.
pub(crate) fn doubt(job: &Summary) -> Option<&ErrorMark> {
    job.error_mark.as_ref().filter(|_| job.outcome == Outcome::Success && !job.outcome_stated)
}

pub(crate) const DOUBT: &str = "The log marks an error";

/// What to call the first cause. Without a verdict, the job may have survived it.
pub(crate) fn cause(job: &Summary) -> &'static str {
    match job.causes.first().and_then(Problem::basis) {
        _ if job.outcome == Outcome::Unknown => "Possible cause",
        Some(Basis::ExitLine) => "The failure",
        Some(Basis::LastWords) => "Likely cause",
        _ => "Cause",
    }
}

pub(crate) fn lacks_cause(job: &Summary) -> Option<&'static str> {
    match job.causes.first().map(Problem::basis) {
        _ if !job.outcome.is_failed() => None,
        None => Some("The log does not hold the cause."),
        Some(Some(Basis::ExitLine)) => {
            Some("The log does not hold the cause: it only says that something failed.")
        }
        _ => None,
    }
}

/// Where a build failed, each with its label.
pub(crate) fn failure(build: &Build) -> Vec<(&'static str, String)> {
    let steps = build
        .job
        .failed_step
        .iter()
        .chain(build.explained_in.iter().flat_map(|it| &it.failed_step));
    let steps = Some(steps.cloned().collect::<Vec<_>>().join(", in ")).filter(|it| !it.is_empty());
    let command = failed_step(build.cause_log()).and_then(command);
    [("Failed step", steps), ("Command", command)]
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)))
        .collect()
}

pub(crate) fn failed_step(job: &Summary) -> Option<&Step> {
    job.steps.iter().find(|it| it.outcome.is_failed() && Some(&it.name) == job.failed_step.as_ref())
}

/// A step's commands on one line, unless its name has them all.
pub(crate) fn command(step: &Step) -> Option<String> {
    let command = step.command.as_ref().filter(|it| !step.name.ends_with(*it))?;
    Some(command.lines().collect::<Vec<_>>().join("; "))
}

/// A step that is named after a first line such as `set -e` is known by what follows that.
pub(crate) fn label(step: &Step) -> String {
    let first = step.name.strip_prefix("Run ").map(|it| it.trim_end_matches([' ', '\\', '`']));
    match first.zip(command(step)) {
        Some((first, command)) if !command.starts_with(first) => {
            format!("Run {} … {command}", first.chars().take(12).collect::<String>())
        }
        _ => step.name.clone(),
    }
}

/// A cause's test, unless its text has that, and its text. Both are without the start of a long path.
pub(crate) fn test_and_text(cause: &Problem) -> (Option<String>, String) {
    const FOLDERS: usize = 40;
    let short_word = |word: &str| {
        let path = word.split("::").next().unwrap_or(word);
        let start = path
            .rmatch_indices(['/', '\\'])
            .nth(1)
            .filter(|(at, _)| *at > FOLDERS && !word.contains("://"));
        start.map_or_else(|| word.to_owned(), |(at, _)| format!("…{}", &word[at..]))
    };
    let short = |text: &str| text.trim().split(' ').map(short_word).collect::<Vec<_>>().join(" ");
    (cause.test.as_deref().filter(|test| !cause.text.contains(test)).map(short), short(&cause.text))
}

/// The stream, the tool, the test and the place, as far as they are known.
pub(crate) fn origin(problem: &Problem) -> Vec<String> {
    let place = problem.path.as_ref().or(problem.file.as_ref()).map(|file| {
        problem.file_line.map_or_else(|| file.clone(), |line| format!("{file}:{line}"))
    });
    [problem.stream.clone(), problem.tool.clone(), problem.test.clone(), place]
        .into_iter()
        .flatten()
        .collect()
}

/// How long after the job a step began.
pub(crate) fn offset(job: &Summary, step: &Step) -> Option<f64> {
    Some(step.started?.duration_since(job.started?)?.as_secs_f64())
}

/// A step that is shown.
pub(crate) struct Row<'s> {
    pub(crate) step: &'s Step,
    pub(crate) is_slowest: bool,
}

impl Row<'_> {
    pub(crate) fn remark(&self) -> String {
        let outcome = match self.step.outcome {
            Outcome::Success | Outcome::Unknown => None,
            other => Some(verdict(other).to_lowercase()),
        };
        outcome
            .into_iter()
            .chain(self.is_slowest.then(|| "slowest".to_owned()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// At most `most` steps, in their order: those that failed, and then the longest.
pub(crate) fn rows(job: &Summary, most: usize) -> Vec<Row<'_>> {
    let steps = &job.steps;
    let took = |index: usize| steps[index].seconds.unwrap_or(0.0);
    // A step that holds others is only as slow as they are, unless it spends most of its time outside them.
    let own_time = |index: usize| {
        let inner =
            (index + 1..steps.len()).take_while(|inner| steps[*inner].depth > steps[index].depth);
        took(index)
            - inner
                .filter(|inner| steps[*inner].depth == steps[index].depth + 1)
                .map(took)
                .sum::<f64>()
    };
    // Where the time went to no step of the log, none is to blame.
    let noticeable = job.seconds.unwrap_or(0.0) / 1000.0;
    let slowest = (0..steps.len())
        .map(|index| (own_time(index), index))
        .filter(|(time, _)| *time > noticeable && steps.len() > 1)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let slowest = slowest.map(|(_, index)| index);
    let mut shown: Vec<usize> = (0..steps.len()).collect();
    let matters = |index: usize| (Some(index) == slowest, steps[index].outcome.is_failed());
    shown.sort_by(|a, b| matters(*b).cmp(&matters(*a)).then(took(*b).total_cmp(&took(*a))));
    shown.truncate(most);
    shown.sort_unstable();
    shown
        .into_iter()
        .map(|index| Row { step: &steps[index], is_slowest: Some(index) == slowest })
        .collect()
}

/// The steps that `rows` leaves out.
pub(crate) fn hidden_steps(job: &Summary, rows: &[Row<'_>]) -> String {
    let are_timed = rows.iter().any(|row| row.step.seconds.is_some());
    counted(job.steps.len() - rows.len(), if are_timed { "shorter step" } else { "more step" })
}

/// How long the longest silence was and where, and the step that it fell in. One under a second is not worth naming.
pub(crate) fn silence(job: &Summary) -> Option<(String, Option<&str>)> {
    let silence = job.longest_silence.filter(|it| it.seconds >= 1.0)?;
    let step =
        job.steps.iter().rfind(|step| (step.first_line..=step.last_line).contains(&silence.line));
    Some((
        format!("{} after line {}", duration(silence.seconds), silence.line),
        step.map(|step| step.name.as_str()),
    ))
}
