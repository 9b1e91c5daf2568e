//! Reports what a tool's meanings say of the text that its grammar has matched.

use super::Report;
use super::report::ReportedEvent;
use crate::event::{EventKind, Finding, Span, Tally, TestLine};
use crate::matches::{Captures, Match, Rule};
use cilog_meaning::{Capture, Meaning, TestFlags, TestVerdict};

/// What a rule takes over from the rules around it.
#[derive(Clone, Copy)]
struct Inherited<'m> {
    program: Option<&'static str>,
    joins: &'static str,
    /// The index of their finding.
    finding: Option<usize>,
    /// The nearest that names a test. A rule that only has the test's status takes that one's captures.
    test: Match<'m>,
}

impl Report<'_> {
    /// `program` is that of the rules that name none.
    pub(super) fn read_meanings(&mut self, whole: Match<'_>, program: Option<&'static str>) {
        let inherited = Inherited { program, joins: " ", finding: None, test: whole };
        self.read_children(whole, &inherited);
    }

    #[inline(always)]
    fn read_children<'m>(&mut self, parent: Match<'m>, inherited: &Inherited<'m>) {
        for matched in parent.children() {
            if let Some(rule) = matched.rule()
                && (!rule.means.is_empty() || matched.has_children())
            {
                self.read_rule(rule, matched, inherited);
            }
        }
    }

    fn read_rule<'m>(&mut self, rule: &Rule, matched: Match<'m>, outer: &Inherited<'m>) {
        let mut inherited = Inherited {
            program: rule.program.unwrap_or(outer.program),
            joins: rule.joins.unwrap_or(outer.joins),
            finding: outer.finding,
            test: if matched.has(Capture::Test) { matched } else { outer.test },
        };
        // The problem comes first, since the rule's other meanings may be about it.
        for meaning in &rule.means {
            if let Meaning::Problem(weight, category) = *meaning {
                let index = *inherited.finding.get_or_insert(self.statements.findings.len());
                if index == self.statements.findings.len() {
                    let finding = new_finding(Finding::new(None, weight), matched, inherited.joins);
                    self.statements.findings.push(Some(finding));
                }
                if let Some(finding) = &mut self.statements.findings[index] {
                    finding.program = inherited.program;
                    finding.weight = weight;
                    finding.category = category.or(finding.category);
                }
            }
        }
        for meaning in &rule.means {
            self.read_meaning(*meaning, matched, &inherited);
        }
        self.read_children(matched, &inherited);
    }

    /// Does nothing where the match lacks a capture that the meaning needs.
    fn read_meaning(
        &mut self,
        meaning: Meaning,
        matched: Match<'_>,
        inherited: &Inherited<'_>,
    ) -> Option<()> {
        let Inherited { program, joins, .. } = *inherited;
        let kind = match meaning {
            Meaning::Ignore => {
                self.reading.is_ignored = true;
                return None;
            }
            Meaning::Aside => {
                self.reading.is_aside = true;
                return None;
            }
            Meaning::Outcome(outcome, _) => {
                self.statements.findings[inherited.finding?].as_mut()?.outcome(outcome);
                return None;
            }
            Meaning::Test(verdict, flags) => return self.read_test(verdict, flags, inherited),
            Meaning::Retry => EventKind::Retry,
            Meaning::Tolerated => EventKind::Tolerated,
            Meaning::Success => EventKind::Success,
            Meaning::NextCommand => EventKind::NextCommand,
            Meaning::Run => EventKind::RunStart,
            Meaning::Folder(change) => {
                EventKind::Folder(change, self.name(&matched.captures(), Capture::Folder)?)
            }
            Meaning::Package => EventKind::Package {
                name: self.name(&matched.captures(), Capture::Package)?,
                program,
                joins,
            },
            Meaning::PackageEnd => EventKind::PackageEnd {
                name: self.name(&matched.captures(), Capture::Package)?,
                joins,
            },
            Meaning::Suite => {
                let captures = matched.captures();
                EventKind::Suite {
                    name: self.name(&captures, Capture::Test)?,
                    depth: depth(matched, &captures),
                }
            }
            Meaning::Tally { is_part } => EventKind::Tally(Box::new(Tally {
                program,
                is_part,
                passed: matched.sum(Capture::Passed),
                failed: matched.sum(Capture::Failed),
                skipped: matched.sum(Capture::Skipped),
                flaky: matched.sum(Capture::Flaky),
                total: matched.sum(Capture::Total),
            })),
            _ => return None,
        };
        self.add(kind);
        Some(())
    }

    fn read_test(
        &mut self,
        verdict: TestVerdict,
        flags: TestFlags,
        inherited: &Inherited<'_>,
    ) -> Option<()> {
        let Inherited { program, joins, finding, test: matched } = *inherited;
        let captures = matched.captures();
        let retries = captures.number(Capture::Retries).map(|retries| retries.saturating_add(1));
        let attempts = captures.number(Capture::Attempts).or(retries);
        let test = TestLine {
            name: self.statements.texts.add(&captures.joined(Capture::Test, joins)?),
            package: self.name(&captures, Capture::Package),
            alias: self.name(&captures, Capture::Alias),
            stream: self.name(&captures, Capture::Stream),
            took: self.name(&captures, Capture::Took),
            verdict,
            flags,
            attempts: attempts.and_then(|attempts| attempts.try_into().ok()).unwrap_or(1),
            depth: if flags.is_nested { depth(matched, &captures) as u32 } else { 0 },
            program,
            joins,
            failure: None,
        };
        let event = ReportedEvent {
            kind: EventKind::Test(test),
            offset: matched.span().start,
            failure: finding,
        };
        self.statements.events.push(Some(event));
        Some(())
    }

    #[inline(always)]
    fn name(&mut self, captures: &Captures<'_>, capture: Capture) -> Option<Span> {
        Some(self.statements.texts.add(captures.text(capture)?.trim_ascii()))
    }
}

fn depth(matched: Match<'_>, captures: &Captures<'_>) -> usize {
    match captures.text(Capture::Depth) {
        Some(depth) => depth.chars().count(),
        None => matched.text().bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count(),
    }
}

fn new_finding(mut finding: Finding, matched: Match<'_>, joins: &str) -> Finding {
    let captures = matched.captures();
    let file = captures.text(Capture::File);
    finding.has_bare_file = file.is_none();
    finding.span = Some(matched.span());
    finding.key_offset = Some(captures.span(Capture::Key).unwrap_or(matched.span()).start);
    finding
        .test(captures.joined(Capture::Test, joins).as_deref())
        .at(file.or(captures.text(Capture::FileName)), captures.number(Capture::FileLine))
        .column(captures.number(Capture::Column))
        .code(captures.text(Capture::Code));
    finding
}
