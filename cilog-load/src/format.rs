//! A format that has a grammar and no types.

use std::collections::BTreeMap;

use cilog_core::engine::{
    self, Driver, Field, Flatten, LineRule, Marks, Object, Piece, Records, Visit,
};
use cilog_core::{AnyEntry, AnyFormat, FieldType, Kind, KindField};
use cilog_grammar::{Grammar, Kinds, Meanings, Pair, RuleId};

use crate::fields;
use crate::loaded::leak;
use crate::parser::Parser;

/// The format of a grammar whose meanings have been checked.
pub fn format(grammar: &Grammar, name: &'static str, meanings: Meanings) -> AnyFormat {
    let rules = Parser::format_rules(grammar);
    let system = grammar.header("system").map_or(name, leak);
    let records = Box::leak(Box::new(Untyped::new(grammar, meanings, rules.starts)));
    AnyFormat::new(name, system, &rules, records)
}

struct Untyped {
    starts: Option<LineRule>,
    /// One marks what summaries need, and the other also kinds and fields.
    for_summaries: &'static engine::Meanings,
    for_entries: &'static engine::Meanings,
    /// The rule of each of the latter's marks.
    marked: Vec<RuleId>,
    kinds: Kinds,
    shapes: BTreeMap<RuleId, Shape>,
}

/// A kind's name, and its fields' names, their rules and whether they are lists.
struct Shape(&'static str, Vec<(&'static str, RuleId, bool)>);

impl Untyped {
    fn new(grammar: &Grammar, mut meanings: Meanings, starts: Option<LineRule>) -> Self {
        let for_summaries = Parser::meanings(grammar, &meanings);
        let root = meanings.entries[0].rule.expect("a format's entry is a rule");
        let kinds = Kinds::new(grammar, root);
        meanings.entries.truncate(1);
        meanings
            .marked
            .retain(|(_, directives)| directives.iter().any(|it| it.starts_with("as time")));
        let time: Vec<_> = meanings.marked.iter().map(|(rule, _)| *rule).collect();
        let fields = fields::by_kind(grammar, &kinds, &time);
        let all_fields = fields.values().flatten().map(|(rule, _)| rule);
        for rule in fields.keys().filter(|kind| **kind != root).chain(all_fields) {
            if meanings.marked.iter().all(|(known, _)| known != rule) {
                meanings.marked.push((*rule, Vec::new()));
            }
        }
        let name = |rule: RuleId| &*grammar[rule].name.clone().leak();
        let shape = |(kind, fields): (RuleId, fields::Fields)| {
            let fields = fields.into_iter().map(|(rule, is_list)| (name(rule), rule, is_list));
            (kind, Shape(name(kind), fields.collect()))
        };
        Self {
            starts,
            for_summaries,
            for_entries: Parser::meanings(grammar, &meanings),
            marked: meanings.marked.iter().map(|(rule, _)| *rule).collect(),
            kinds,
            shapes: fields.into_iter().map(shape).collect(),
        }
    }
}

impl Records for Untyped {
    fn kinds(&self) -> Vec<Kind> {
        let kind = |rule: RuleId| {
            let (Shape(name, fields), mut kind) = (&self.shapes[&rule], Kind::default());
            let field = |&(key, _, is_list): &(_, _, bool)| {
                let holder = if is_list { FieldType::List } else { FieldType::Optional };
                KindField::new(key, holder(FieldType::Text.into()))
            };
            (kind.name, kind.fields) = (name, fields.iter().map(field).collect());
            kind
        };
        let all = self.kinds.with_inner(&[self.kinds.root]).into_iter();
        all.filter(|it| self.kinds.is_innermost(*it)).map(kind).collect()
    }

    fn driver(&self) -> Box<dyn Driver> {
        engine::drive_meanings(self.for_summaries, self.starts)
    }

    fn for_each(&self, piece: Piece<'_>, part: usize, visit: &mut Visit<'_>) {
        let (mut marks, mut pairs) = (Marks::default(), Vec::new());
        piece.for_each(self.starts, |(line, _), text| {
            let mut visit = |mut entry: AnyEntry<'_>| {
                entry.part = part;
                visit(&entry);
            };
            let scanned = self.for_entries.scan(text, !0, &mut marks);
            if scanned != Ok(text.len()) {
                return visit(AnyEntry::untyped(line, text, None, Err(scanned.err().flatten())));
            }
            pairs.clear();
            pairs.extend(marks.0.iter().map(|it| Pair {
                rule: self.marked[it.rule as usize],
                start: it.start,
                end: it.end,
            }));
            let Pair { rule, start, end } = self.kinds.taken(&pairs, text.len()).pair;
            let record = Record { shape: &self.shapes[&rule], text, pairs: &pairs };
            let time = self.for_entries.time(text, &marks);
            visit(AnyEntry::untyped(line, &text[start..end], time, Ok((record.shape.0, &record))));
        });
    }
}

struct Record<'r> {
    shape: &'r Shape,
    text: &'r str,
    pairs: &'r [Pair],
}

impl Object for Record<'_> {
    fn fields(&self, _: bool, out: &mut Flatten<'_>) {
        for (key, rule, is_list) in &self.shape.1 {
            let mut texts = self
                .pairs
                .iter()
                .filter(|it| it.rule == *rule)
                .map(|it| &self.text[it.start..it.end]);
            match is_list {
                true => out.field(key, texts.collect::<Vec<_>>().data()),
                false => out.field(key, texts.next().data()),
            }
        }
    }
}
