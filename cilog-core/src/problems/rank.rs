//! Puts the problems in order as causes. docs/causes.md states these rules.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Weight;
use super::excerpt::Draft;
use super::findings::{Findings, Found, Source};
use crate::limits::{CAUSES, Limit, Overflows, REPEATS};
use crate::{Outcome, Problem};

/// An error this close before a failure's end is what the program died of.
const NEAR: usize = 30;
/// The same, for a line that only has the words of an error.
const NEXT_TO: usize = 12;
/// Errors this close together are one cascade, and half that for lines that only have the words of one.
const CASCADE: usize = 16;
/// A longer run of errors is a job's usual noise.
const CASCADE_LINES: usize = 60;
/// Echoes with no more lines than this between them are one.
const BETWEEN_ECHOES: usize = 8;

/// How a job ended.
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    /// The line that the outcome rests on.
    pub(crate) line: Option<usize>,
    /// The lines to search for causes, the most likely first.
    pub(crate) scopes: Vec<RangeInclusive<usize>>,
    /// Whether the log says that the cause is in another.
    pub(crate) is_elsewhere: bool,
}

pub(super) fn causes(
    findings: &Findings,
    ending: &Ending,
    overflows: &mut Overflows,
) -> Vec<Problem> {
    if matches!(ending.outcome, Outcome::Success | Outcome::Skipped) {
        return Vec::new();
    }
    let mut live: Vec<&Found> = findings
        .all()
        .filter(|found| !found.is_mended && !is_mended_by_its_recap(found, findings))
        .collect();
    live.sort_by_key(|found| found.problem.line);
    let (mut reasons, live): (Vec<&Found>, Vec<&Found>) =
        live.into_iter().partition(|found| found.source == Source::Reason);
    // A time limit or a lost machine is often told after the cancel that it caused.
    if ending.outcome != Outcome::Failure {
        reasons.sort_by_key(|found| Some(found.problem.line) != ending.line);
    }
    let mut causes: Vec<&Draft> = reasons.iter().map(|found| &found.problem).collect();

    // Only a plain failure has to have a cause in the job's output.
    let must_explain = causes.is_empty()
        && !ending.is_elsewhere
        && matches!(ending.outcome, Outcome::Failure | Outcome::Infra);
    let mut scopes: Vec<Scope<'_>> =
        ending.scopes.iter().map(|lines| Scope::new(lines, &live, findings)).collect();
    // What a later step prints follows from a failure that its own step has reported.
    let exit = scopes
        .first()
        .and_then(|step| step.found.iter().find(|it| it.source == Source::Exit))
        .copied();
    let exit = exit.filter(|_| scopes.len() > 1);
    scopes.truncate(scopes.len() - usize::from(exit.is_some()));
    let reasons: &[Reason<'_>] = match ending.outcome {
        _ if must_explain => &[Scope::decisive, Scope::fatal, Scope::last_words, Scope::any_error],
        Outcome::Unknown => &[Scope::decisive, Scope::fatal, Scope::any_error],
        _ => &[Scope::decisive],
    };
    let mut explanations =
        scopes.iter().flat_map(|scope| reasons.iter().map(move |reason| reason(scope)));
    let explained = explanations.find(|problems| !problems.is_empty());
    causes.extend(explained.into_iter().flatten());
    if causes.is_empty() && must_explain {
        causes.extend(
            exit.or(live.iter().copied().find(|found| found.weight == Weight::Echo))
                .map(|found| &found.problem),
        );
    }
    let mut seen = std::collections::BTreeSet::new();
    causes.retain(|it| seen.insert(it.signature.clone()));
    if let Some(line) = causes.iter().skip(CAUSES).map(|it| it.line).min() {
        overflows.add(Limit::Causes, line, causes.len() - CAUSES);
    }
    causes.into_iter().take(CAUSES).cloned().map(Draft::finish).collect()
}

/// One way to explain a failure.
type Reason<'f> = fn(&Scope<'f>) -> Vec<&'f Draft>;

/// What was found in some lines.
struct Scope<'f> {
    found: Vec<&'f Found>,
    /// The job's last words before the echoes that the scope ends in, unless a retry mended them.
    last_words: Option<&'f Draft>,
    /// The line of those words, and the last line at which a program ended well.
    end: usize,
    last_success: usize,
}

impl<'f> Scope<'f> {
    fn new(lines: &RangeInclusive<usize>, live: &[&'f Found], findings: &'f Findings) -> Self {
        let mut lead_ups =
            findings.lead_ups.iter().rev().filter(|(_, it)| lines.contains(&it.line));
        let mut last_words = lead_ups.next();
        for earlier in lead_ups {
            match last_words {
                Some((_, later)) if later.line <= earlier.0 + BETWEEN_ECHOES => {
                    last_words = Some(earlier)
                }
                _ => break,
            }
        }
        let last_words = last_words.map(|(_, problem)| &**problem);
        let end = last_words.map_or(*lines.end(), |it| it.line);
        Self {
            found: live.iter().copied().filter(|it| lines.contains(&it.problem.line)).collect(),
            last_words: last_words.filter(|words| !findings.is_mended(words.line)),
            end,
            last_success: findings
                .successes
                .iter()
                .copied()
                .rfind(|line| *line <= end)
                .unwrap_or(0),
        }
    }

    fn matching(&self, is_wanted: impl Fn(&Found) -> bool) -> Vec<&'f Found> {
        self.found.iter().copied().filter(|found| is_wanted(found)).collect()
    }

    /// Every independent error that fails a build, the first one first. Recaps count where their details are missing.
    fn decisive(&self) -> Vec<&'f Draft> {
        let mut decisive = self.matching(|it| it.weight == Weight::Decisive && !it.is_nested);
        if decisive.is_empty() {
            decisive = self.matching(|it| it.weight == Weight::Decisive);
        }
        // Tests run installers, and scripts try another way, so a job can outlive an error without a place.
        decisive.sort_by_key(|it| {
            it.problem.test.is_none()
                && it.problem.file.is_none()
                && it.latest.1 < self.last_success
        });
        let is_told = |recap: &Found| {
            decisive.iter().any(|it| recap.problem.test.is_none() || is_same_test(recap, it))
        };
        let recaps = self
            .matching(|it| it.weight == Weight::Recap && it.problem.tool.is_some() && !is_told(it));
        decisive.into_iter().chain(recaps).map(|it| &it.problem).collect()
    }

    /// The start of the last cascade of errors, if the job stops soon after it.
    fn fatal(&self) -> Vec<&'f Draft> {
        // A script may tidy up at length after the build has given up.
        let gave_up = self.found.iter().rfind(|it| {
            it.weight == Weight::Echo && it.problem.tool.is_some() && it.latest.0 < self.end
        });
        let found = self
            .error_before(self.end)
            .or_else(|| self.error_before(gave_up.filter(|_| !self.ends_in_echo())?.latest.0));
        // A runner without a grammar names its failed tests long before it ends.
        let failed = self.matching(|it| it.weight == Weight::Recap && !it.is_nested);
        let mut all: Vec<_> = failed.into_iter().map(|it| &it.problem).chain(found).collect();
        all.sort_by_key(|it| it.line);
        all
    }

    fn error_before(&self, stop: usize) -> Option<&'f Draft> {
        let reaches =
            [(Weight::Likely, NEAR), (Weight::Possible, NEXT_TO), (Weight::Warning, NEXT_TO)];
        let until = if stop == self.end { usize::MAX } else { stop };
        reaches.into_iter().find_map(|(weight, reach)| {
            let (start, end) = self.cascade(weight, until)?;
            (end + reach >= stop && end >= self.last_success).then_some(start)
        })
    }

    /// Whether a program says that it failed after the job's last words.
    fn ends_in_echo(&self) -> bool {
        self.found.iter().any(|it| it.problem.tool.is_some() && it.latest.0 > self.end)
    }

    /// What the job printed last, and then its last error from further back.
    fn last_words(&self) -> Vec<&'f Draft> {
        let earlier = self
            .cascade(Weight::Likely, usize::MAX)
            .filter(|(_, end)| *end >= self.last_success)
            .map(|(start, _)| start);
        self.last_words
            .map(|words| [words].into_iter().chain(earlier).collect())
            .unwrap_or_default()
    }

    fn any_error(&self) -> Vec<&'f Draft> {
        self.cascade(Weight::Likely, usize::MAX).map(|(start, _)| start).into_iter().collect()
    }

    /// The first problem of the last run of those with this weight, and the run's last line.
    fn cascade(&self, weight: Weight, until: usize) -> Option<(&'f Draft, usize)> {
        let mut members =
            self.matching(|it| it.weight == weight && !it.is_nested && it.latest.0 <= until);
        members.sort_by_key(|it| it.latest);
        let mut start = members.pop()?;
        let end = start.latest.1;
        let success = Some(self.last_success).filter(|line| *line <= end).unwrap_or(0);
        let reach = end.saturating_sub(CASCADE_LINES).max(success);
        while let Some(earlier) =
            members.pop().filter(|it| it.latest.1 >= reach && leads_to(it, start))
        {
            start = earlier;
        }
        Some((&start.problem, end))
    }
}

/// A program dies of one traceback at most, so one of them does not lead to the next.
fn leads_to(earlier: &Found, later: &Found) -> bool {
    let has_details = |it: &Found| it.latest.1 > it.latest.0 && it.problem.tool.is_some();
    let are_alike = earlier.problem.tool == later.problem.tool;
    let is_next_traceback =
        later.weight == Weight::Likely && are_alike && has_details(earlier) && has_details(later);
    let gap = if later.weight == Weight::Possible { CASCADE / 2 } else { CASCADE };
    earlier.latest.1 + gap >= later.latest.0 && !is_next_traceback
}

/// Runners name a test in full in their recap, and by its last part above its details.
fn is_same_test(recap: &Found, detail: &Found) -> bool {
    fn parts(test: &str) -> impl Iterator<Item = &str> {
        test.rsplit(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty())
    }
    match (&recap.problem.test, &detail.problem.test) {
        (Some(a), Some(b)) => {
            recap.stretch == detail.stretch && parts(a).zip(parts(b)).all(|(a, b)| a == b)
        }
        _ => false,
    }
}

fn is_mended_by_its_recap(found: &Found, findings: &Findings) -> bool {
    found.problem.test.is_some()
        && findings.all().any(|it| {
            it.is_mended
                && it.weight == Weight::Recap
                && it.latest > found.latest
                && is_same_test(it, found)
        })
}

/// The list of problems, with each one's later occurrences, in other steps too, as its repeats.
pub(super) fn problems(findings: Findings) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut by_signature = BTreeMap::new();
    let mut listed = findings.listed;
    listed.sort_by_key(|found| found.problem.line);
    for Found { problem, .. } in listed {
        let index = *by_signature.entry(problem.signature.clone()).or_insert(problems.len());
        match problems.get_mut(index) {
            Some(first) => {
                first
                    .repeats
                    .extend([problem.line].into_iter().chain(problem.repeats.iter().copied()));
                first.repeats.truncate(REPEATS);
            }
            None => problems.push(problem.finish()),
        }
    }
    problems
}
