//! Tells all that a tool has read: its problems, its tests and its other signals.

use super::{Reading, Scan};
use crate::causes::event::{Event, Source};
use crate::limits::kept;
use crate::meaning::Verdict;
use crate::test_runs::{Named, RunEvent, Runner};
use crate::tools::{Finding, Mention, Role, Signal};

impl<'s> Scan<'s, '_> {
    /// What a line inside another diagnostic says of tests is some test's own output.
    pub(super) fn tell(&mut self, mut reading: Reading<'s>, is_inside: bool) {
        let (layer, first) = (reading.layer, *reading.lines.start());
        let (line, runner) = (
            self.number(layer, first),
            Runner { stream: layer.origin(first).stream, family: reading.family },
        );
        let signals = std::mem::take(&mut reading.signals);
        if signals.iter().any(|it| matches!(it, Signal::Ignore)) {
            self.note(layer, reading.lines.clone(), |notes| {
                (notes.is_ignored, notes.is_noise) = (true, true)
            });
        }
        let is_ignored = self.earlier.notes[layer.index_in_log(first)].is_ignored;
        let mut findings: Vec<_> = std::mem::take(&mut reading.findings)
            .into_iter()
            .map(|it| Some(it).filter(|_| !is_ignored))
            .collect();
        let mut is_aside = false;
        for signal in signals {
            is_aside |= matches!(signal, Signal::Aside)
                || findings.is_empty()
                    && !matches!(
                        signal,
                        Signal::Retrying
                            | Signal::Tolerated
                            | Signal::Succeeded
                            | Signal::Passed(_)
                            | Signal::Folder(..)
                    );
            let event = match signal {
                Signal::Passed(test) => Event::TestPassed(test),
                Signal::Folder(change, folder) => Event::Folder(change, folder),
                Signal::Retrying => Event::Retry { line },
                Signal::Tolerated => Event::Tolerated { line },
                Signal::Succeeded => Event::Success { line },
                Signal::Ignore | Signal::Aside => continue,
                _ if is_inside => continue,
                Signal::Run => Event::Run(runner, RunEvent::Start),
                Signal::PackageEnd { name, joins } => {
                    Event::Run(runner, RunEvent::PackageEnd { name, joins })
                }
                Signal::Package { name, tool, joins } => {
                    self.earlier.names.of(runner).enter_package(name, tool, joins, line);
                    Event::Run(runner, RunEvent::Package)
                }
                Signal::Suite { name, depth } => {
                    self.earlier.names.of(runner).enter_suite((depth, name), line);
                    continue;
                }
                Signal::Tally(tally) => {
                    if !tally.is_part {
                        self.earlier.names.of(runner).end_run();
                    }
                    Event::Run(runner, RunEvent::Tally(tally))
                }
                Signal::Test(mention) => {
                    is_aside &= matches!(mention.verdict, Verdict::Passed | Verdict::Skipped)
                        && mention.tool.is_some();
                    let are_several = findings.len() > 1;
                    let failure = mention.problem.and_then(|index| findings.get_mut(index)?.take());
                    let Some(named) = self.name(mention, runner, &reading) else { continue };
                    if let Some(failure) = failure {
                        self.finding(
                            Finding { test: Some(kept(&named.id.text)), ..failure },
                            &reading,
                            are_several,
                            true,
                        );
                    }
                    Event::Run(runner, RunEvent::Test(named))
                }
            };
            (self.sink)(event);
        }
        if is_aside {
            self.note(layer, reading.lines.clone(), |notes| notes.is_aside = true);
        }
        let are_several = findings.len() > 1;
        findings
            .into_iter()
            .flatten()
            .for_each(|finding| self.finding(finding, &reading, are_several, false));
    }

    fn name(
        &mut self,
        mention: Mention<'s>,
        runner: Runner,
        Reading { layer, lines, .. }: &Reading<'s>,
    ) -> Option<Named<'s>> {
        let (log, first) = (&self.layers.log.window, *lines.start());
        let index = if first == *lines.end() {
            first
        } else {
            layer.window.index_of(mention.at).clamp(first, *lines.end())
        };
        let (line, context, notes) =
            (self.number(layer, index), self.earlier.names.of(runner), &self.earlier.notes);
        let since = context.line;
        let is_new = |above: &usize| {
            layer.are_joined(*above, first) && log.lines[layer.index_in_log(*above)].number > since
        };
        let above = (0..first)
            .rev()
            .take_while(is_new)
            .filter(|above| !notes[layer.index_in_log(*above)].is_known);
        let headings = above.map(|above| layer.window.line(above)).filter(|text| !text.is_empty());
        let id = context.id(
            &mention,
            line,
            headings.map(|text| (text.len() - text.trim_start().len(), text.trim_start())),
        )?;
        Some(Named { mention, id, line, failures: Vec::new() })
    }

    /// Of several problems in one diagnostic, each has only its own lines.
    fn finding(
        &mut self,
        finding: Finding,
        Reading { layer, lines, .. }: &Reading<'s>,
        are_several: bool,
        is_of_test: bool,
    ) {
        let own = finding.span.clone().filter(|_| are_several);
        let lines = own.map_or(lines.clone(), |span| {
            layer.window.index_of(span.start)..=layer.window.index_of(span.start.max(span.end - 1))
        });
        let is_marked =
            layer.window.lines[lines.clone()].iter().any(|line| line.role == Role::Error);
        self.problem(
            finding,
            if is_marked { Source::Marked } else { Source::Tool },
            (layer, lines),
            is_of_test,
        );
    }
}
