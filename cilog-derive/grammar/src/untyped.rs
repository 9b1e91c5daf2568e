//! The records of a format that has no types, whether it is loaded or compiled. Its rules alone give their kinds and fields.

use crate::{Grammar, Kinds, Meanings, RuleId, fields};

/// How to read such records.
#[derive(Debug)]
pub struct Untyped {
    /// It marks the time, the kinds and the fields.
    pub parser: Meanings,
    /// The first is the record itself.
    pub kinds: Vec<UntypedKind>,
}

/// A kind, or a group of them. A mark is an index among the parser's marked rules.
#[derive(Debug)]
pub struct UntypedKind {
    /// That of its rule.
    pub name: String,
    /// Whether a record can have this kind, and none below it.
    pub is_innermost: bool,
    /// Each alternative's mark, and its index among the kinds.
    pub alternatives: Vec<(u32, usize)>,
    /// Each field's name, its mark, and whether it is a list.
    pub fields: Vec<(String, u32, bool)>,
}

impl Grammar {
    /// The records of the format that has these meanings.
    pub fn untyped(&self, meanings: &Meanings) -> Untyped {
        let root = meanings.entries[0].rule.expect("a format's entry is a rule");
        let kinds = Kinds::new(self, root);
        let is_time = |directive: &String| {
            directive.starts_with("as time") && !directive.ends_with("elapsed")
        };
        let mut marked = meanings.marked.clone();
        marked.retain(|(_, directives)| directives.iter().any(is_time));
        let times: Vec<RuleId> = marked.iter().map(|(rule, _)| *rule).collect();
        let fields = fields::by_kind(self, &kinds, &times);

        let mut mark_of = |rule: RuleId| {
            let known = marked.iter().position(|(known, _)| *known == rule);
            known.unwrap_or_else(|| {
                marked.push((rule, Vec::new()));
                marked.len() - 1
            }) as u32
        };
        let all = kinds.with_inner(&[root]);
        let mut table = Vec::new();
        for &kind in &all {
            let alternatives = all
                .iter()
                .enumerate()
                .filter(|(_, inner)| kinds.alternatives(kind).contains(inner));
            table.push(UntypedKind {
                name: self[kind].name.clone(),
                is_innermost: kinds.is_innermost(kind),
                alternatives: alternatives.map(|(index, inner)| (mark_of(*inner), index)).collect(),
                fields: fields[&kind]
                    .iter()
                    .map(|&(rule, is_list)| (self[rule].name.clone(), mark_of(rule), is_list))
                    .collect(),
            });
        }
        let parser =
            Meanings { entries: meanings.entries[..1].to_vec(), marked, warnings: Vec::new() };
        Untyped { parser, kinds: table }
    }
}
