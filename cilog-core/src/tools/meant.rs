//! Tells a report what a tool's meanings say.

use std::ops::Range;

use super::{Finding, Report};
use crate::meaning::{Capture, Matched, Meaning, Meanings};

/// What a rule inherits from the rules around it.
#[derive(Clone, Copy)]
struct Around {
    tool: Option<&'static str>,
    /// The index of their problem.
    problem: Option<usize>,
}

impl<'t> Report<'t> {
    /// `tool` is the program of the rules that name none.
    #[doc(hidden)]
    pub fn read_meanings(&mut self, meanings: &Meanings, tool: Option<&'static str>) {
        let mut marks = std::mem::take(&mut self.marks);
        match meanings.scan(self.text, self.rules, &mut marks) {
            Ok(end) => {
                self.matched = Some(end);
                self.tell(meanings.matched(self.text, &marks), Around { tool, problem: None });
            }
            Err(limit) => self.limit = limit,
        }
        self.marks = marks;
    }

    fn tell(&mut self, marks: Matched<'_, 't>, outer: Around) {
        for (rule, text, matched) in marks.outermost() {
            let mut around = Around { tool: rule.tool.unwrap_or(outer.tool), ..outer };
            for meaning in &rule.means {
                match (*meaning, around.problem) {
                    (Meaning::Problem(weight, category), Some(index)) => {
                        let finding = &mut self.findings[index];
                        (finding.tool, finding.weight) = (around.tool, weight);
                        finding.category = category.or(finding.category);
                    }
                    (Meaning::Problem(weight, category), None) => {
                        around.problem = Some(self.findings.len());
                        let span = Some(addresses(text));
                        let mut finding =
                            Finding { category, span, ..Finding::new(around.tool, weight) };
                        fill(finding.key(text), matched);
                        self.findings.push(finding);
                    }
                    (Meaning::Retry, _) => self.retrying(),
                    (Meaning::Tolerated, _) => self.tolerated(),
                    (Meaning::Success, _) => self.succeeded(),
                    (Meaning::Ignore, _) => self.ignore(),
                    (Meaning::TestPassed, _) => {
                        matched.joined(Capture::Test).iter().for_each(|it| self.passed(it))
                    }
                    _ => {}
                }
            }
            for meaning in &rule.means {
                if let (Meaning::Outcome(outcome), Some(index)) = (meaning, around.problem) {
                    self.findings[index].outcome(*outcome);
                }
            }
            self.tell(matched.inner(), around);
        }
    }
}

fn addresses(text: &str) -> Range<usize> {
    text.as_ptr().addr()..text.as_ptr().addr() + text.len()
}

fn fill(finding: &mut Finding, matched: Matched<'_, '_>) {
    finding
        .key(matched.capture(Capture::Key))
        .test(matched.joined(Capture::Test).as_deref())
        .at(matched.capture(Capture::File), matched.number(Capture::FileLine))
        .column(matched.number(Capture::Column))
        .code(matched.capture(Capture::Code));
}
