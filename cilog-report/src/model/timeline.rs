//! The steps that a report shows, and where a job's time went.

use cilog_core::{Outcome, Step, Summary};

use crate::wording::{counted, duration, verdict};

/// Steps are indented up to this depth.
const MOST_DEPTH: usize = 4;

pub(crate) struct Timeline<'j> {
    pub(crate) rows: Vec<Row<'j>>,
    /// `12 shorter steps`, if some are left out.
    pub(crate) hidden: Option<String>,
    /// `4m10s after line 812`, and the step that this silence fell in.
    pub(crate) silence: Option<(String, Option<&'j str>)>,
}

pub(crate) struct Row<'j> {
    pub(crate) step: &'j Step,
    pub(crate) label: String,
    pub(crate) depth: usize,
    /// How many seconds after the job it began.
    pub(crate) start: f64,
    pub(crate) is_slowest: bool,
    /// `failed, slowest`, or less.
    pub(crate) remark: String,
}

impl<'j> Timeline<'j> {
    /// At most `most` steps, in their order: the slowest, those that failed, and then the longest.
    pub(crate) fn of(job: &'j Summary, most: usize) -> Self {
        let (steps, slowest) = (&job.steps, slowest_step(job));
        let matters = |index: usize| (Some(index) == slowest, steps[index].outcome.is_failed());
        let mut shown: Vec<usize> = (0..steps.len()).collect();
        shown.sort_by(|one, other| {
            matters(*other)
                .cmp(&matters(*one))
                .then(seconds(&steps[*other]).total_cmp(&seconds(&steps[*one])))
        });
        shown.truncate(most);
        shown.sort_unstable();

        let mut rows = Vec::new();
        // Without dates, steps are taken to follow each other.
        let mut elapsed = 0.0;
        for index in shown {
            let (step, is_slowest) = (&steps[index], Some(index) == slowest);
            let start = offset(job, step).unwrap_or(elapsed);
            elapsed = start + seconds(step);
            let (depth, remark) = (step.depth.min(MOST_DEPTH), remark(step, is_slowest));
            rows.push(Row { step, label: label(step), depth, start, is_slowest, remark });
        }
        let noun = if rows.iter().any(|row| row.step.seconds.is_some()) {
            "shorter step"
        } else {
            "more step"
        };
        let hidden = (steps.len() > rows.len()).then(|| counted(steps.len() - rows.len(), noun));
        Self { rows, hidden, silence: silence(job) }
    }
}

fn seconds(step: &Step) -> f64 {
    step.seconds.unwrap_or(0.0)
}

fn offset(job: &Summary, step: &Step) -> Option<f64> {
    Some(step.started?.duration_since(job.started?)?.as_secs_f64())
}

/// A step that holds others counts only with the time that it spends outside them.
fn slowest_step(job: &Summary) -> Option<usize> {
    let steps = &job.steps;
    let own_time = |index: usize| {
        let depth = steps[index].depth;
        let inside = steps[index + 1..].iter().take_while(|inner| inner.depth > depth);
        seconds(&steps[index])
            - inside.filter(|inner| inner.depth == depth + 1).map(seconds).sum::<f64>()
    };
    let (time, index) = (0..steps.len())
        .map(|index| (own_time(index), index))
        .max_by(|one, other| one.0.total_cmp(&other.0))?;
    // Where the time went to no step of the log, none is to blame.
    let is_noticeable = time > job.seconds.unwrap_or(0.0) / 1000.0;
    (is_noticeable && steps.len() > 1).then_some(index)
}

fn remark(step: &Step, is_slowest: bool) -> String {
    let mut words = Vec::new();
    if !matches!(step.outcome, Outcome::Success | Outcome::Unknown) {
        words.push(verdict(step.outcome).to_lowercase());
    }
    if is_slowest {
        words.push("slowest".to_owned());
    }
    words.join(", ")
}

/// One under a second is not worth naming.
fn silence(job: &Summary) -> Option<(String, Option<&str>)> {
    let silence = job.longest_silence.filter(|silence| silence.seconds >= 1.0)?;
    let step =
        job.steps.iter().rfind(|step| (step.first_line..=step.last_line).contains(&silence.line));
    Some((
        format!("{} after line {}", duration(silence.seconds), silence.line),
        step.map(|step| step.name.as_str()),
    ))
}

pub(crate) fn failed_step(job: &Summary) -> Option<&Step> {
    job.steps
        .iter()
        .find(|step| step.outcome.is_failed() && Some(&step.name) == job.failed_step.as_ref())
}

/// A step's commands on one line, unless its name has them all.
pub(crate) fn command(step: &Step) -> Option<String> {
    let command = step.command.as_ref().filter(|command| !step.name.ends_with(*command))?;
    Some(command.lines().collect::<Vec<_>>().join("; "))
}

/// GitHub names a step after its script's first line. If that is `set -e`, the label is `Run set -e … make test`.
pub(crate) fn label(step: &Step) -> String {
    let first_line =
        step.name.strip_prefix("Run ").map(|line| line.trim_end_matches([' ', '\\', '`']));
    match first_line.zip(command(step)) {
        Some((first_line, command)) if !command.starts_with(first_line) => {
            format!("Run {} … {command}", first_line.chars().take(12).collect::<String>())
        }
        _ => step.name.clone(),
    }
}
