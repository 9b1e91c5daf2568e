//! Random record types that fit a grammar.

use std::collections::BTreeSet;
use std::path::Path;

use cilog_grammar::plan::{Count, Plan, Step, Target};
use cilog_grammar::{Expr, Grammar, RuleId};
use fastrand::Rng;

/// The types, and the `SUBJECT` that lists them.
pub(crate) fn module(grammar: &Grammar, path: &Path, rng: &mut Rng) -> String {
    let mut is_typed = |name: &str| name.len() == 2 && (name >= "r5" || rng.u8(..3) > 0);
    let typed: Vec<_> =
        grammar.rules().filter(|(_, it)| is_typed(&it.name)).map(|it| it.0).collect();
    let mut writer = Writer { grammar, rng, typed: &typed, flattened: BTreeSet::new(), keys: 0 };
    let mut code = String::new();
    let mut shapes = String::new();
    for &rule in &typed {
        let (name, item) = (&grammar[rule].name, writer.item(rule));
        code += &format!(
            "#[derive(cilog_core::Record)]\n#[cilog(grammar = {path:?}, rule = {name:?})]\n{item}\n"
        );
        shapes += &format!("<{} as cilog_core::Value>::SHAPE, ", name.to_uppercase());
    }
    code + &format!(
        "#[derive(cilog_core::Format)]
#[cilog(name = \"random\", grammar = {path:?}, record = R6)]
struct Random;
pub(super) const SUBJECT: super::Subject = super::Subject {{
    grammar: include_str!({path:?}),
    reference: <Random as cilog_core::Format>::REFERENCE.unwrap(),
    records: &[{shapes}],
}};\n"
    )
}

struct Writer<'w> {
    grammar: &'w Grammar,
    rng: &'w mut Rng,
    /// The rules that get a type.
    typed: &'w [RuleId],
    /// A type lends its keys to one other at most, so that none repeats.
    flattened: BTreeSet<RuleId>,
    keys: usize,
}

impl Writer<'_> {
    fn item(&mut self, rule: RuleId) -> String {
        let name = self.grammar[rule].name.to_uppercase();
        let Some(variants) = self.variants(rule) else {
            let body = self.body(rule, rule);
            return format!("struct {name}{body}{}", if body.ends_with(')') { ";" } else { "" });
        };
        let variant = |id: RuleId| {
            let name = &self.grammar[id].name;
            format!("#[cilog(rule = {name:?})] {}{},\n", name.to_uppercase(), self.body(id, rule))
        };
        format!("enum {name} {{\n{}}}", variants.into_iter().map(variant).collect::<String>())
    }

    /// The rules of the variants, if an enum can bind `rule`.
    fn variants(&self, rule: RuleId) -> Option<Vec<RuleId>> {
        let grammar = self.grammar;
        let named =
            (0..).map_while(|index| grammar.find(&format!("{}v{index}", grammar[rule].name)));
        let variants: Vec<_> = named.collect();
        let plan = self.plan(rule, &variants)?;
        let mut has_unbound = false;
        plan.walk(&mut |it| {
            has_unbound |= matches!(&it.step, Step::Choice(all) if all.iter().any(Plan::is_plain));
        });
        let stops_short = |id: &RuleId| !grammar.runs_to_end(&Expr::Rule(*id));
        let fits = matches!(plan.count(None), Count { min: 1, max: 1 })
            && plan.takers().len() == variants.len()
            && variants.iter().all(stops_short);
        (fits && !has_unbound).then_some(variants)
    }

    fn plan(&self, rule: RuleId, taken: &[RuleId]) -> Option<Plan<'_>> {
        let targets: Vec<_> = taken.iter().copied().map(Target::Rule).collect();
        Plan::of(self.grammar, rule, &targets).ok()
    }

    /// The fields of a struct or variant for `rule`, in the type of the rule `owner`.
    fn body(&mut self, rule: RuleId, owner: RuleId) -> String {
        let mut taken = Vec::new();
        let mut candidates: Vec<_> = self.grammar.reach(rule).into_iter().collect();
        self.rng.shuffle(&mut candidates);
        // A recursive rule in between is refused, so a rule may fit only once that one is taken.
        for candidate in candidates.repeat(2) {
            let more = [&taken[..], &[candidate]].concat();
            if self.plan(rule, &more).is_some_and(|it| it.takers().len() == more.len()) {
                taken = more;
            }
        }
        let Some(plan) = self.plan(rule, &taken).filter(|_| !taken.is_empty()) else {
            return "(String)".to_owned();
        };
        let counts: Vec<_> = (0..taken.len()).map(|index| plan.count(Some(index))).collect();
        let field = |(id, count): (RuleId, Count)| {
            self.keys += 1;
            let (name, key) = (&self.grammar[id].name, self.keys);
            format!("#[cilog(rule = {name:?})] f{key}: {}, ", self.field_type(id, count, owner))
        };
        format!(" {{ {}}}", taken.into_iter().zip(counts).map(field).collect::<String>())
    }

    fn field_type(&mut self, rule: RuleId, count: Count, owner: RuleId) -> String {
        let is_record = self.typed.contains(&rule) && self.rng.u8(..4) > 0;
        let item = match is_record {
            true if self.grammar.reach(rule).contains(&owner) => {
                format!("Box<{}>", self.grammar[rule].name.to_uppercase())
            }
            true if count.max > 1 || self.flattened.insert(rule) => {
                self.grammar[rule].name.to_uppercase()
            }
            _ => "String".to_owned(),
        };
        match count {
            Count { max: 2.., .. } => format!("Vec<{item}>"),
            Count { min: 0, .. } if !is_record && self.rng.bool() => "bool".to_owned(),
            Count { min: 0, .. } => format!("Option<{item}>"),
            _ => item,
        }
    }
}
