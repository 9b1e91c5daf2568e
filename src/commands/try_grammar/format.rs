//! Tries a format: every record of a log against one rule.

use std::io;

use cilog_core::engine::{Framer, Layout};
use cilog_core::{AnyFormat, Registry};
use cilog_grammar::{Grammar, Reading, RuleId};
use cilog_input::{Log, Sink};
use cilog_load::Parser;

use super::NOT_UTF8;
use super::meanings::MeaningTrial;
use super::report::Report;
use super::tally::Tally;
use crate::args::Trial;

pub(super) struct FormatTrial<'g> {
    grammar: &'g Grammar,
    rule: RuleId,
    layout: Layout,
    top: usize,
    pub(super) reading: Reading,
    /// That of a grammar whose meanings are sound.
    pub(super) format: Option<AnyFormat>,
}

impl<'g> FormatTrial<'g> {
    pub(super) fn new(grammar: &'g Grammar, args: &Trial) -> Result<Self, String> {
        let named = |name: &String| {
            grammar.find(name).ok_or_else(|| {
                format!("there is no rule `{name}`{}", grammar.advice(name, "name another"))
            })
        };
        let first = || grammar.rules().find(|(_, rule)| !rule.is_skipped()).map(|(id, _)| id);
        let rule = args.rule.as_ref().map(named).transpose()?;
        let rule = rule.or(grammar.find("line")).or_else(first).ok_or("the grammar has no rule")?;
        let layout = Parser::format_rules(grammar).layout();
        let starts = args.starts.as_ref().map(named).transpose()?;
        let line_rule = |key: &str| starts.filter(|_| key == "starts").or(grammar.header_rule(key));
        let reading = grammar.as_format(rule, line_rule, layout.cleaning.keeps_escapes);
        let starts = starts.map(|rule| Parser::line_rule(grammar, rule)).or(layout.starts);
        Ok(Self {
            grammar,
            rule,
            layout: Layout { starts, ..layout },
            top: args.top,
            reading,
            format: None,
        })
    }

    pub(super) fn run(
        &self,
        log: &mut Log<'_>,
        registry: &Registry,
        sink: &mut Sink<'_, String>,
    ) -> io::Result<()> {
        let (source, mut framer) = (log.source(), Framer::new(self.layout));
        let mut tally = Tally::new(self.grammar, self.rule, registry);
        let mut meanings =
            self.format.map(|format| MeaningTrial::new(&format, source, registry, self.top));
        log.read(|chunk| {
            framer.push(chunk, false, |line, text| tally.add(line, text));
            if let Some(meanings) = &mut meanings {
                meanings.push(chunk);
            }
        });
        framer.push(&[], true, |line, text| tally.add(line, text));
        framer.overflows().iter().try_for_each(|overflow| sink.note(source, overflow))?;
        if framer.has_replaced_bytes() {
            sink.note(source, NOT_UTF8)?;
        }
        let unit = if self.layout.starts.is_some() { "record" } else { "line" };
        let report = Report { source: &registry.mask(source), tally: &tally, unit, top: self.top };
        sink.item(report.to_string() + &meanings.map(MeaningTrial::finish).unwrap_or_default())
    }
}
