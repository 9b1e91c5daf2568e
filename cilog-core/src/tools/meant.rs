//! Tells a report what a tool's meanings say.

use std::ops::Range;

use super::{Finding, Mention, Report, Signal, Tally};
use crate::meaning::{Capture, Matched, Meaning};
use crate::time::read_duration;

/// What a rule inherits from the rules around it.
#[derive(Clone, Copy)]
struct Around<'m, 't> {
    tool: Option<&'static str>,
    joins: &'static str,
    /// The index of their problem.
    problem: Option<usize>,
    /// The match of the nearest that names a test. A rule that only has the test's status takes its captures.
    test: Option<(&'t str, Matched<'m, 't>)>,
}

impl<'t> Report<'t> {
    /// `tool` is the program of the rules that name none.
    pub(super) fn read_meanings(&mut self, all: Matched<'_, 't>, tool: Option<&'static str>) {
        self.tell(all, Around { tool, joins: " ", problem: None, test: Some((self.text, all)) });
    }

    fn tell<'m>(&mut self, marks: Matched<'m, 't>, outer: Around<'m, 't>) {
        for (rule, text, matched) in marks.outermost() {
            if rule.means.is_empty() && matched.inner().is_empty() {
                continue;
            }
            let mut around = Around {
                tool: rule.tool.unwrap_or(outer.tool),
                joins: rule.joins_with.unwrap_or(outer.joins),
                ..outer
            };
            if matched.capture(Capture::Test).is_some() {
                around.test = Some((text, matched));
            }
            for meaning in &rule.means {
                match (*meaning, around.problem) {
                    (Meaning::Problem(weight, category), Some(index)) => {
                        let finding = &mut self.findings[index];
                        (finding.tool, finding.weight) = (around.tool, weight);
                        finding.category = category.or(finding.category);
                    }
                    (Meaning::Problem(weight, category), None) => {
                        around.problem = Some(self.findings.len());
                        let mut finding = Finding {
                            category,
                            span: Some(addresses(text)),
                            ..Finding::new(around.tool, weight)
                        };
                        fill(finding.key(text), matched, around.joins);
                        self.findings.push(finding);
                    }
                    _ => {}
                }
            }
            for meaning in &rule.means {
                match (*meaning, around.problem) {
                    (Meaning::Outcome(outcome), Some(index)) => {
                        _ = self.findings[index].outcome(outcome)
                    }
                    (meaning, _) => self.signals.extend(signal(meaning, text, matched, around)),
                }
            }
            self.tell(matched.inner(), around);
        }
    }
}

fn signal<'t>(
    meaning: Meaning,
    text: &'t str,
    matched: Matched<'_, 't>,
    around: Around<'_, 't>,
) -> Option<Signal<'t>> {
    let Around { tool, joins, problem, .. } = around;
    let package = || matched.capture(Capture::Package).map(str::trim);
    Some(match meaning {
        Meaning::Retry => Signal::Retrying,
        Meaning::Tolerated => Signal::Tolerated,
        Meaning::Success => Signal::Succeeded,
        Meaning::Ignore => Signal::Ignore,
        Meaning::Aside => Signal::Aside,
        Meaning::Folder(change) => Signal::Folder(change, matched.capture(Capture::Folder)?.trim()),
        Meaning::Run => Signal::Run,
        Meaning::Package => Signal::Package { name: package()?, tool, joins },
        Meaning::PackageEnd => Signal::PackageEnd { name: package()?, joins },
        Meaning::Suite => Signal::Suite {
            name: matched.capture(Capture::Test)?.trim(),
            depth: depth(text, matched),
        },
        Meaning::Tally { is_part } => {
            let counts = [
                Capture::Passed,
                Capture::Failed,
                Capture::Skipped,
                Capture::Flaky,
                Capture::Total,
            ];
            let [passed, failed, skipped, flaky, total] = counts.map(|it| matched.sum(it));
            Signal::Tally(Tally { tool, is_part, passed, failed, skipped, flaky, total })
        }
        Meaning::Test(verdict, manner) => {
            let (text, matched) = around.test?;
            let retries = matched.number(Capture::Retries).map(|it| it.saturating_add(1));
            Signal::Test(Mention {
                name: matched.joined(Capture::Test, joins)?,
                package: matched.capture(Capture::Package).map(str::trim),
                verdict,
                manner,
                took: matched.capture(Capture::Took).and_then(read_duration),
                attempts: matched
                    .number(Capture::Attempts)
                    .or(retries)
                    .and_then(|it| it.try_into().ok())
                    .unwrap_or(1),
                at: text.as_ptr().addr(),
                depth: depth(text, matched),
                tool,
                joins,
                problem,
            })
        }
        _ => return None,
    })
}

fn depth(text: &str, matched: Matched<'_, '_>) -> usize {
    let indentation = &text[..text.len() - text.trim_start_matches([' ', '\t']).len()];
    matched.capture(Capture::Depth).unwrap_or(indentation).chars().count()
}

fn addresses(text: &str) -> Range<usize> {
    text.as_ptr().addr()..text.as_ptr().addr() + text.len()
}

fn fill(finding: &mut Finding, matched: Matched<'_, '_>, joins: &str) {
    let file = matched.capture(Capture::File);
    finding.has_bare_file = file.is_none();
    finding
        .key(matched.capture(Capture::Key))
        .test(matched.joined(Capture::Test, joins).as_deref())
        .at(file.or(matched.capture(Capture::FileName)), matched.number(Capture::FileLine))
        .column(matched.number(Capture::Column))
        .code(matched.capture(Capture::Code));
}
