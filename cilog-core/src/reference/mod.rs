//! Holds a derived parser against the one that pest generates from the same grammar.

#![allow(missing_docs)]

mod compare;
mod observe;
mod tree;

use std::collections::HashSet;
use std::error::Error;
use std::fmt;

pub use compare::{Outcome, compare};
pub use observe::observe;
pub use tree::tree;

use crate::format::{Format, Untyped};
use crate::record::Value;
use crate::runtime::{Body, Marks, RecordShape, Reference, Shape};
use crate::text::Piece;

/// What was compared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The grammar's examples.
    pub examples: usize,
    /// The log's records.
    pub records: usize,
    /// Those of them that do not parse.
    pub unparsed: usize,
    /// Those of them that repeat an earlier one, and were not compared again.
    pub repeats: usize,
    /// Examples and records that parse otherwise than in pest because a value did not convert.
    pub bad_values: usize,
    /// Examples and records that pass [`DEPTH`](crate::limits::DEPTH) or [`WORK`](crate::limits::WORK).
    pub too_deep: usize,
}

/// A text on which the parsers disagree. Its message says where and how.
#[derive(Debug, Clone)]
pub struct Difference(String);

impl Difference {
    pub(crate) fn no_reference(format: &str) -> Self {
        Self(format!("format `{format}` has no reference parser; derive it"))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Difference {}

pub(crate) type Run = fn(&[u8]) -> Result<Report, Difference>;

pub(crate) fn run<F: Format>(log: &[u8]) -> Result<Report, Difference> {
    let (Some(reference), Some(shape)) = (F::REFERENCE, <F::Record<'_> as Value>::SHAPE.record())
    else {
        return Err(Difference::no_reference(F::NAME));
    };
    let mut check = Check { format: F::NAME, reference, report: Report::default() };
    let text = F::clean(log);
    if let Some(untyped) = F::untyped() {
        return check.untyped(untyped, &text);
    }
    check.examples(shape)?;
    let mut seen = HashSet::new();
    for entry in F::entries(&text) {
        check.report.records += 1;
        check.report.unparsed += usize::from(entry.record.is_none());
        if seen.insert(entry.text) {
            check.record(shape, entry.text, format_args!("line {}", entry.line))?;
        } else {
            check.report.repeats += 1;
        }
    }
    Ok(check.report)
}

struct Check {
    format: &'static str,
    reference: &'static Reference,
    report: Report,
}

impl Check {
    /// Without types there are no captures to compare, but only how far each example and each record matches.
    fn untyped(mut self, untyped: &Untyped, text: &str) -> Result<Report, Difference> {
        for example in self.reference.examples {
            self.report.examples += 1;
            let place = format_args!("the example at {}", example.place);
            self.reference
                .compare_rule(example)
                .map_err(|how| self.difference(place, example.rule, example.text, &how))?;
        }
        let (mut records, mut marks) = (Vec::new(), Marks::default());
        Piece { text, first_line: 1 }
            .for_each(untyped.starts, |(line, _), record| records.push((line, record)));
        for (line, record) in records {
            self.report.records += 1;
            for parser in [untyped.for_summaries, untyped.for_entries] {
                let end = parser.scan(record, 1, &mut marks).ok();
                self.reference.compare_end("line", record, end).map_err(|how| {
                    self.difference(format_args!("line {line}"), "line", record, &how)
                })?;
            }
            self.report.unparsed +=
                usize::from(untyped.for_entries.scan(record, 1, &mut marks) != Ok(record.len()));
        }
        Ok(self.report)
    }

    /// Runs each example through its own rule, and through every record that binds that rule.
    fn examples(&mut self, root: &'static RecordShape) -> Result<(), Difference> {
        let mut records = Vec::new();
        gather(root, &mut records);
        for example in self.reference.examples {
            let place = format_args!("the example at {}", example.place);
            self.report.examples += 1;
            self.reference
                .compare_rule(example)
                .map_err(|how| self.difference(place, example.rule, example.text, &how))?;
            for shape in records.iter().filter(|it| binds(it, example.rule)) {
                if let Outcome::BadValue((rule, start, end)) =
                    self.record(shape, example.text, place)?
                    && !example.may_not_convert
                {
                    let how = format!(
                        "`{rule}` is {:?}, which does not convert; correct the example or the field's type, or add `/// allow: warnings`",
                        &example.text[start..end]
                    );
                    return Err(self.difference(place, example.rule, example.text, &how));
                }
            }
        }
        Ok(())
    }

    fn record(
        &mut self,
        shape: &RecordShape,
        text: &str,
        place: fmt::Arguments<'_>,
    ) -> Result<Outcome, Difference> {
        let outcome = compare(self.reference, shape, text)
            .map_err(|how| self.difference(place, shape.rule, text, &how))?;
        self.report.bad_values += usize::from(matches!(outcome, Outcome::BadValue(_)));
        self.report.too_deep += usize::from(outcome == Outcome::TooDeep);
        Ok(outcome)
    }

    fn difference(&self, at: fmt::Arguments<'_>, rule: &str, text: &str, how: &str) -> Difference {
        let format = self.format;
        Difference(format!("format `{format}`, {at}, rule `{rule}`: {how}\n  text: {text:?}"))
    }
}

fn binds(record: &RecordShape, rule: &str) -> bool {
    record.rule == rule
        || matches!(record.body, Body::Enum(all) | Body::Names(all) if all.iter().any(|it| it.rule == rule))
}

/// Adds `record` and all the records inside it, once each.
fn gather(record: &'static RecordShape, into: &mut Vec<&'static RecordShape>) {
    // A constant has no one address, so a type is known by its name.
    if into.iter().any(|it| (it.probe.type_name)() == (record.probe.type_name)()) {
        return;
    }
    into.push(record);
    let fields: Vec<_> = match record.body {
        Body::Struct(fields) => fields.iter().collect(),
        Body::Enum(all) | Body::Names(all) => all.iter().flat_map(|it| it.fields).collect(),
    };
    for inner in fields.iter().map(|it| &it.shape).filter_map(Shape::record) {
        gather(inner, into);
    }
}
