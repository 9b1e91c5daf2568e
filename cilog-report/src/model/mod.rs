//! What a report says of one job. The text, the Markdown, the HTML and `context` only lay this out.
//!
//! Its strings are still the log's own text, which each of those must make harmless in its own way.

pub(crate) mod causes;
mod facts;
pub(crate) mod timeline;

use cilog_core::{Category, ErrorMark, Outcome, Summary, TestResult, TestStatus};

use self::causes::Cause;
use crate::builds::Build;
use crate::wording;

pub(crate) const DOUBT: &str = "The log marks an error";

/// `Commit: 0123abc`
pub(crate) type Labelled = (&'static str, String);

pub(crate) struct JobReport<'b> {
    pub(crate) job: &'b Summary,
    pub(crate) title: &'b str,
    /// ` - test failure`, or nothing.
    pub(crate) category: String,
    /// The format, the exit code, the time, and how far to trust the verdict.
    pub(crate) details: String,
    /// The step that failed, and its command.
    pub(crate) failure: Vec<Labelled>,
    /// `2 failed, 1 flaky, 310 passed`
    pub(crate) test_totals: Option<String>,
    pub(crate) flaky_tests: Vec<&'b TestResult>,
    /// A sentence, for a failed job whose log does not say why.
    pub(crate) lacks_cause: Option<&'static str>,
    /// The error mark of a job whose pass is only inferred.
    pub(crate) doubt: Option<&'b ErrorMark>,
    /// What to call the first cause, such as `Likely cause`.
    pub(crate) cause_label: &'static str,
    /// The log that the causes are in, where the build has several.
    pub(crate) cause_file: Option<&'b str>,
    pub(crate) cause_source: &'b str,
    pub(crate) causes: Vec<Cause<'b>>,
    pub(crate) facts: Vec<Labelled>,
}

impl<'b> JobReport<'b> {
    pub(crate) fn of(build: &'b Build) -> Self {
        let job = &build.job;
        Self {
            job,
            title: wording::title(job),
            category: category(job).map(|words| format!(" - {words}")).unwrap_or_default(),
            details: details(job),
            failure: failure(build),
            test_totals: test_totals(job),
            flaky_tests: flaky_tests(job),
            lacks_cause: causes::lack(job),
            doubt: doubt(job),
            cause_label: causes::label(job),
            cause_file: build.cause_file(),
            cause_source: &build.cause_log().source,
            causes: causes::folded(job),
            facts: facts::first_screen(build),
        }
    }
}

fn category(job: &Summary) -> Option<&'static str> {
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

fn details(job: &Summary) -> String {
    let mut details = vec![job.format.clone()];
    if let Some(code) = job.exit_code {
        details.push(format!("exit code {code}"));
    }
    if let Some(seconds) = job.seconds {
        details.push(wording::duration(seconds));
    }
    if !job.outcome_stated && job.outcome != Outcome::Unknown {
        details.push("outcome inferred".to_owned());
    }
    if job.is_running() {
        details.push("this is its log so far".to_owned());
    } else if !job.complete {
        details.push("the log is incomplete".to_owned());
    }
    details.join(", ")
}

fn failure(build: &Build) -> Vec<Labelled> {
    let logs = [&build.job].into_iter().chain(build.explained_in.as_deref());
    let steps: Vec<String> = logs.filter_map(timeline::label_of_failed_step).collect();
    let mut failure = Vec::new();
    if steps.iter().any(|step| !step.is_empty()) {
        failure.push(("Failed step", steps.join(", in ")));
    }
    if let Some(command) = timeline::failed_step(build.cause_log()).and_then(timeline::command) {
        failure.push(("Command", command));
    }
    failure
}

pub(crate) fn test_totals(job: &Summary) -> Option<String> {
    let tests = job.tests.as_ref()?;
    let mut counts = Vec::new();
    for (count, status) in [
        (tests.failed, "failed"),
        (tests.flaky, "flaky"),
        (tests.passed, "passed"),
        (tests.skipped, "skipped"),
    ] {
        if count > 0 {
            counts.push(format!("{count} {status}"));
        }
    }
    (!counts.is_empty()).then(|| counts.join(", "))
}

pub(crate) fn flaky_tests(job: &Summary) -> Vec<&TestResult> {
    failures_of(job).iter().filter(|test| test.status == TestStatus::Flaky).collect()
}

/// The failed and the flaky tests.
pub(crate) fn failures_of(job: &Summary) -> &[TestResult] {
    job.tests.as_ref().map_or(&[], |tests| &tests.failures)
}

pub(crate) fn doubt(job: &Summary) -> Option<&ErrorMark> {
    job.error_mark.as_ref().filter(|_| job.outcome == Outcome::Success && !job.outcome_stated)
}
