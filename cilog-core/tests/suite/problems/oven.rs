//! A made-up tool, and a format whose lines name their events.

use cilog_core::{
    Diagnostic, Format, Job, Outcome, PlainLine, Problem, Record, Registry, Report, Summarize,
    Summary, Tool, Weight,
};

#[derive(Tool)]
#[cilog(name = "oven", grammar = "test-tool.pest", record = Oven)]
struct OvenTool;

#[derive(Record)]
#[cilog(grammar = "test-tool.pest")]
pub(crate) enum Oven<'a> {
    Broken { file: &'a str, file_line: u64 },
    Failed { test: &'a str, key: Option<&'a str> },
    Recap { test: &'a str },
    Unresolved,
    Died,
    Maybe,
    Echo,
    Lint,
    Passed { test: &'a str },
    Again,
    Onward,
    Done,
    Expected,
    Quiet,
}

impl Diagnostic for Oven<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::Broken { file, file_line } => {
                _ = report.problem("compiler", Weight::Decisive).at(file, file_line)
            }
            Self::Failed { test, key } => {
                _ = report.problem("runner", Weight::Decisive).test(test).key(key)
            }
            Self::Recap { test } => _ = report.problem("runner", Weight::Recap).test(test),
            Self::Unresolved => _ = report.problem("installer", Weight::Decisive),
            Self::Died => _ = report.problem("program", Weight::Likely),
            Self::Maybe => _ = report.problem("program", Weight::Possible),
            Self::Echo => _ = report.problem("driver", Weight::Echo),
            Self::Lint => _ = report.problem("linter", Weight::Warning),
            Self::Passed { test } => report.passed(test),
            Self::Again => report.retrying(),
            Self::Onward => {
                report.tolerated();
                report.passed("onward");
            }
            Self::Done => report.succeeded(),
            Self::Expected => report.ignore(),
            Self::Quiet => {}
        }
    }
}

#[derive(Tool)]
#[cilog(name = "guess", grammar = "test-tool.pest", record = Guess, fallback)]
struct GuessTool;

#[derive(Record)]
#[cilog(grammar = "test-tool.pest")]
struct Guess {
    is_test: bool,
}

impl Diagnostic for Guess {
    fn report(&self, report: &mut Report<'_>) {
        report.problem(None, if self.is_test { Weight::Recap } else { Weight::Likely });
    }
}

#[derive(Format)]
#[cilog(name = "plain", grammar = "plain.pest", record = PlainLine, summary = Events)]
struct Script;

#[derive(Default)]
struct Events;

impl Summarize<PlainLine<'_>> for Events {
    fn record(&mut self, line: &PlainLine<'_>, job: &mut Job<'_>) {
        let (event, rest) = line.0.split_once(' ').unwrap_or((line.0, ""));
        match event {
            "STEP" => _ = job.start_step(rest),
            "EXIT" => {
                job.exit_line(line.0);
                job.fail_step(job.current_step(), Outcome::Failure);
            }
            "MARK" => job.error(rest),
            "TIMEOUT" => {
                job.reason(line.0);
                job.verdict(Outcome::Timeout);
            }
            "PASS" => job.verdict(Outcome::Success),
            "FORGIVE" => job.forgive(),
            "FORGIVE_EARLIER" => job.forgive_before(job.current_step()),
            "SEE" => job.see(rest),
            _ => job.output(line.0),
        }
    }
}

pub(crate) fn registry() -> Registry {
    Registry::new().with::<Script>().with_tool::<OvenTool>().with_tool::<GuessTool>()
}

/// `; ` ends a line, and `N*TEXT` is that many lines.
pub(crate) fn summary(script: &str) -> Summary {
    let lines = script.split("; ").map(|line| {
        let repeated =
            line.split_once('*').and_then(|(count, text)| Some((count.parse().ok()?, text)));
        let (count, text) = repeated.unwrap_or((1, line));
        format!("{text}\n").repeat(count)
    });
    registry().summarize(lines.collect::<String>().as_bytes()).remove(0)
}

pub(crate) fn lines(problems: &[Problem]) -> Vec<usize> {
    problems.iter().map(|problem| problem.line).collect()
}

pub(crate) fn causes(script: &str) -> Vec<usize> {
    lines(&summary(script).causes)
}

pub(crate) fn problems(script: &str) -> Vec<usize> {
    lines(&summary(script).problems)
}
