//! The steps that a report shows, and where a job's time went.

use cilog_core::{Outcome, Step, Summary};

use crate::wording::{counted, duration, verdict};

/// Steps are indented up to this depth.
const MOST_DEPTH: usize = 4;
/// A step matters if it has failed, or has taken this share of the job's time and this many seconds.
const SHARE_THAT_MATTERS: f64 = 0.05;
const SECONDS_THAT_MATTER: f64 = 1.0;
const MOST_THAT_MATTER: usize = 5;
/// A script's first line that begins so only prepares for its commands.
const SET_UP: [&str; 15] = [
    "#",
    "$",
    "set ",
    "shopt ",
    "cd ",
    "pushd ",
    "source ",
    "echo ",
    "printf ",
    "mkdir ",
    "export ",
    "if [",
    "for ",
    "Write-Host ",
    "Set-",
];

pub(crate) struct Timeline<'j> {
    pub(crate) rows: Vec<Row<'j>>,
    /// `12 other steps, of at most 3.1s each`, if some are left out.
    pub(crate) hidden: Option<String>,
    /// `4m10s after line 812`, and the step that this silence fell in.
    pub(crate) silence: Option<(String, Option<String>)>,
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
    /// With `shows_all` every step. Else only those that matter, so that they do not push the cause off the screen.
    pub(crate) fn for_people(job: &'j Summary, shows_all: bool) -> Self {
        let least = (job.seconds.unwrap_or(0.0) * SHARE_THAT_MATTERS).max(SECONDS_THAT_MATTER);
        let matters = |step: &&Step| step.outcome.is_failed() || seconds(step) >= least;
        let count = job.steps.iter().filter(matters).count().min(MOST_THAT_MATTER);
        // One step takes no more room than the line that would stand for it.
        Self::of(job, if shows_all || job.steps.len() == count + 1 { usize::MAX } else { count })
    }

    /// At most `most` steps, in their order: those that failed, the slowest, and then the longest.
    pub(crate) fn of(job: &'j Summary, most: usize) -> Self {
        let (steps, slowest) = (&job.steps, slowest_step(job));
        let matters = |index: usize| (steps[index].outcome.is_failed(), Some(index) == slowest);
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
        for (index, step) in steps.iter().enumerate() {
            let start = offset(job, step).unwrap_or(elapsed);
            let holds_next = steps.get(index + 1).is_some_and(|next| next.depth > step.depth);
            elapsed = if holds_next { start } else { start + seconds(step) };
            if shown.binary_search(&index).is_err() {
                continue;
            }
            let is_slowest = Some(index) == slowest;
            let (depth, remark) = (step.depth.min(MOST_DEPTH), remark(step, is_slowest));
            rows.push(Row { step, label: label(step), depth, start, is_slowest, remark });
        }
        let others =
            || steps.iter().enumerate().filter(|(index, _)| shown.binary_search(index).is_err());
        let mut hidden =
            counted(others().count(), if rows.is_empty() { "step" } else { "other step" });
        if let Some(longest) = others().filter_map(|(_, step)| step.seconds).max_by(f64::total_cmp)
        {
            hidden += &format!(", of at most {} each", duration(longest));
        }
        let hidden = (steps.len() > rows.len()).then_some(hidden);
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
fn silence(job: &Summary) -> Option<(String, Option<String>)> {
    let silence = job.longest_silence.filter(|silence| silence.seconds >= 1.0)?;
    let step =
        job.steps.iter().rfind(|step| (step.first_line..=step.last_line).contains(&silence.line));
    Some((format!("{} after line {}", duration(silence.seconds), silence.line), step.map(label)))
}

pub(crate) fn failed_step(job: &Summary) -> Option<&Step> {
    job.steps
        .iter()
        .find(|step| step.outcome.is_failed() && Some(&step.name) == job.failed_step.as_ref())
}

/// A step's commands on one line, unless its label has them all.
pub(crate) fn command(step: &Step) -> Option<String> {
    let command = step.command.as_ref().filter(|command| !label(step).ends_with(*command))?;
    Some(command.lines().collect::<Vec<_>>().join("; "))
}

/// GitHub names a step after its script's first line. If that is `set -e`, the label has the first real command instead.
///
/// It is for people alone. JSON keeps the name, by which stored runs know the step.
pub(crate) fn label(step: &Step) -> String {
    let is_set_up = |line: &str| {
        SET_UP.iter().any(|start| line.starts_with(start))
            || line.split(' ').next().is_some_and(|word| word.contains('='))
    };
    match (
        step.name.strip_prefix("Run "),
        step.command.as_ref().and_then(|script| script.lines().next()),
    ) {
        (Some(first_line), Some(command)) if is_set_up(first_line) => format!("Run {command}"),
        _ => step.name.clone(),
    }
}

pub(crate) fn label_of_failed_step(job: &Summary) -> Option<String> {
    failed_step(job).map(label).or(job.failed_step.clone())
}
