//! The last stage: puts the problems in order as causes. docs/causes.md states these rules.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::collect::{Found, Problems};
use super::distances;
use super::event::Source;
use super::excerpt::Draft;
use crate::model::{Basis, Category, Outcome, Weight};

/// How a job ended.
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    /// The line that the outcome rests on.
    pub(crate) line: Option<usize>,
    /// The lines to search for causes, the most likely first.
    pub(crate) scopes: Vec<RangeInclusive<usize>>,
    /// The lines of the steps that failed after the one that is blamed.
    pub(crate) other_failed_steps: Vec<RangeInclusive<usize>>,
    /// Whether the log says that the cause is in another.
    pub(crate) is_elsewhere: bool,
}

/// The causes, best first, each with the rule that chose it.
pub(super) fn causes<'p>(problems: &'p Problems, ending: &Ending) -> Vec<(Basis, &'p Draft)> {
    if matches!(ending.outcome, Outcome::Success | Outcome::Skipped) {
        return Vec::new();
    }
    let mut standing: Vec<&Found> = problems
        .all()
        .filter(|found| found.cleared.is_none() && !is_cleared_by_its_recap(found, problems))
        .collect();
    standing.sort_by_key(|found| found.problem.line);
    let (mut reasons, standing): (Vec<&Found>, Vec<&Found>) =
        standing.into_iter().partition(|found| found.source == Source::Reason);
    // A time limit or a lost machine is often told after the cancel that it caused.
    if ending.outcome != Outcome::Failure {
        reasons.sort_by_key(|found| Some(found.problem.line) != ending.line);
    }
    let mut causes: Vec<_> = reasons.iter().map(|found| (Basis::Reason, &found.problem)).collect();

    // Only a plain failure has to have a cause in the job's output.
    let must_explain = causes.is_empty()
        && !ending.is_elsewhere
        && matches!(ending.outcome, Outcome::Failure | Outcome::Infra);
    let rules: &[Basis] = match ending.outcome {
        _ if must_explain => &[Basis::Decisive, Basis::Fatal, Basis::LastWords, Basis::LastError],
        Outcome::Unknown => &[Basis::Decisive, Basis::Fatal, Basis::LastError],
        _ => &[Basis::Decisive],
    };
    let mut scopes: Vec<Scope<'_>> =
        ending.scopes.iter().map(|lines| Scope::new(lines, &standing, problems)).collect();
    // What a later step prints follows from a failure that its own step has reported.
    let exit = match &scopes[..] {
        [step, _, ..] => step.found.iter().copied().find(|it| it.source == Source::Exit),
        _ => None,
    };
    scopes.truncate(scopes.len() - usize::from(exit.is_some()));
    let mut tries =
        scopes.iter().flat_map(|scope| rules.iter().map(|rule| (*rule, scope.by(*rule))));
    if let Some((basis, found)) = tries.find(|(_, found)| !found.is_empty()) {
        causes.extend(found.into_iter().map(|cause| (basis, cause)));
    } else if must_explain {
        let echo = exit.or(standing.iter().copied().find(|found| found.weight == Weight::Echo));
        causes.extend(echo.map(|found| (Basis::ExitLine, &found.problem)));
    }
    if must_explain {
        add_other_steps(&mut causes, ending, &standing, problems);
    }
    let mut seen = BTreeSet::new();
    causes.retain(|(_, cause)| seen.insert(cause.identity));
    causes
}

/// The first step that failed may have been allowed to, so each later one gives its causes too.
fn add_other_steps<'p>(
    causes: &mut Vec<(Basis, &'p Draft)>,
    ending: &Ending,
    standing: &[&'p Found],
    problems: &'p Problems,
) {
    // Each step's first cause comes early, where no report cuts the list off.
    let mut place = causes.len().min(3);
    for lines in &ending.other_failed_steps {
        let scope = Scope::new(lines, standing, problems);
        let rules = [Basis::Decisive, Basis::Fatal, Basis::LastWords, Basis::LastError];
        let mut tries = rules.into_iter().map(|rule| (rule, scope.by(rule)));
        if let Some((basis, found)) = tries.find(|(_, found)| !found.is_empty()) {
            causes.insert(place, (basis, found[0]));
            causes.extend(found[1..].iter().map(|cause| (basis, *cause)));
            place += 1;
        }
    }
}

/// The last part, unless the later ones only tidy up after one in which a tool gave up.
pub(super) fn failed_part(problems: &Problems, parts: &[RangeInclusive<usize>]) -> usize {
    for (index, part) in parts.iter().enumerate().rev() {
        let is_in = |it: &&Found| it.cleared.is_none() && part.contains(&it.latest.0);
        let is_at_end = |it: &Found| it.latest.1 + distances::FATAL_ERROR >= *part.end();
        let has_failed = |it: &Found| match it.weight {
            Weight::Decisive | Weight::Recap => true,
            Weight::Echo => is_at_end(it) && it.problem.tool.is_some(),
            _ => is_at_end(it) && index + 1 == parts.len(),
        };
        if problems.all().filter(is_in).any(has_failed) {
            return index;
        }
    }
    parts.len().saturating_sub(1)
}

/// What was found in some lines.
struct Scope<'f> {
    found: Vec<&'f Found>,
    /// The job's last words before the echoes that the scope ends in, unless a retry cleared them.
    last_words: Option<&'f Draft>,
    /// The last line up to those words that is no aside, and the last line at which a program ended well.
    end: usize,
    last_success: usize,
}

impl<'f> Scope<'f> {
    fn new(lines: &RangeInclusive<usize>, standing: &[&'f Found], problems: &'f Problems) -> Self {
        let mut endings =
            problems.last_words.iter().rev().filter(|it| lines.contains(&it.words.line));
        let mut last_words = endings.next();
        for earlier in endings {
            match last_words {
                Some(later)
                    if later.words.line <= earlier.until + distances::BETWEEN_ECHOES
                        || later.said <= earlier.until =>
                {
                    last_words = Some(earlier)
                }
                _ => break,
            }
        }
        let is_cleared = |line| {
            problems
                .all()
                .any(|it| it.cleared.is_some() && (it.latest.0..=it.latest.1).contains(&line))
        };
        let end = last_words.map_or(*lines.end(), |it| it.said.max(*lines.start()));
        let last_words = last_words.map(|it| &*it.words);
        Self {
            found: standing.iter().copied().filter(|it| lines.contains(&it.problem.line)).collect(),
            last_words: last_words.filter(|words| !is_cleared(words.line)),
            end,
            last_success: problems
                .successes
                .iter()
                .copied()
                .rfind(|line| *line <= end)
                .unwrap_or(0),
        }
    }

    fn by(&self, rule: Basis) -> Vec<&'f Draft> {
        match rule {
            Basis::Decisive => self.decisive(),
            Basis::Fatal => self.fatal(),
            Basis::LastWords => self.last_words(),
            Basis::LastError => self.last_error(),
            Basis::Reason | Basis::ExitLine => Vec::new(),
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
        // A probe, or a script that tries another way, outlives its errors. Only a later error proves that.
        let is_outlived = |it: &Found| it.problem.test.is_none() && it.latest.1 < self.last_success;
        let is_later = |it: &Found| {
            it.latest.0 > self.last_success && it.problem.tool.is_some() && !it.is_nested
        };
        let later = self.matching(|it| {
            it.weight == Weight::Likely
                && is_later(it)
                && it.latest.1 + distances::FATAL_WORDS >= self.end
        });
        if !later.is_empty() && decisive.iter().all(|it| is_outlived(it)) {
            decisive.clear();
        }
        decisive.sort_by_key(|it| {
            is_outlived(it)
                && (it.problem.file.is_none() || it.problem.category == Some(Category::Compile))
        });
        let is_told = |recap: &Found| {
            decisive.iter().any(|it| recap.problem.test.is_none() || is_same_test(recap, it))
        };
        let recaps = self
            .matching(|it| it.weight == Weight::Recap && it.problem.tool.is_some() && !is_told(it));
        let mut named = BTreeSet::new();
        let recaps = recaps
            .into_iter()
            .filter(|it| it.problem.test.as_ref().is_none_or(|test| named.insert(test)));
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
        let reaches = [
            (Weight::Likely, distances::FATAL_ERROR),
            (Weight::Possible, distances::FATAL_WORDS),
            (Weight::Warning, distances::FATAL_WORDS),
        ];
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

    fn last_error(&self) -> Vec<&'f Draft> {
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
        let reach = end.saturating_sub(distances::CASCADE_LENGTH).max(success);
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
    let gap = if later.weight == Weight::Possible {
        distances::WITHIN_CASCADE_OF_WORDS
    } else {
        distances::WITHIN_CASCADE
    };
    earlier.latest.1 + gap >= later.latest.0 && !is_next_traceback
}

/// Runners name a test in full in their recap, and by its last part above its details.
fn is_same_test(recap: &Found, detail: &Found) -> bool {
    fn parts(test: &str) -> impl Iterator<Item = &str> {
        test.rsplit(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty())
    }
    match (&recap.problem.test, &detail.problem.test) {
        (Some(a), Some(b)) => {
            let is_parent = b.strip_prefix(a).is_some_and(|rest| rest.starts_with(['/', '.']));
            recap.segment == detail.segment
                && (is_parent || parts(a).zip(parts(b)).all(|(a, b)| a == b))
        }
        _ => false,
    }
}

fn is_cleared_by_its_recap(found: &Found, problems: &Problems) -> bool {
    found.problem.test.is_some()
        && problems.all().any(|it| {
            it.cleared.is_some()
                && it.weight == Weight::Recap
                && it.latest > found.latest
                && is_same_test(it, found)
        })
}
