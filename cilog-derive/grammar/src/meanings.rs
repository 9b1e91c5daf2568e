//! Reads and checks what a grammar says that its rules mean, for the derive and for loading alike.

use std::collections::BTreeSet;

use cilog_meaning::{Capture, Phrase, Side};

use crate::directives::misspelt;
use crate::vocabulary::{check_capture, check_meaning, verbs};
use crate::{Directive, Entry, Error, Expr, Grammar, Rule, RuleId, nearest};

/// A grammar's checked meanings.
#[derive(Debug, Clone, Default)]
pub struct Meanings {
    /// What is tried on a text, in order.
    pub entries: Vec<Entry>,
    /// The rules whose matches are marked, each with its directives as the core reads them:
    /// `means problem likely`, `as file last`, `tool glaze`.
    pub marked: Vec<(RuleId, Vec<String>)>,
}

impl Rule {
    /// Its `/// key: ..` lines.
    pub fn says<'r>(&'r self, key: &'r str) -> impl Iterator<Item = &'r Directive> {
        self.directives.iter().filter(move |it| it.key == key)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.says(key).next().is_some()
    }

    /// Each capture that it is, with `last` or `all` after that if it says so.
    fn captures(&self, side: Side) -> Vec<String> {
        let own = Capture::names(side).contains(&self.name.as_str()) && !self.has("as");
        let named = self.says("as").map(|it| words(it).join(" "));
        named.chain(own.then(|| self.name.clone())).collect()
    }

    pub(crate) fn means(&self, start: &str) -> bool {
        self.says("means").any(|it| it.value.starts_with(start))
    }
}

fn words(directive: &Directive) -> Vec<&str> {
    directive.value.split_whitespace().collect()
}

impl Grammar {
    /// Whether it has meanings, or tries to. A comment such as `/// means: the build has begun` is only prose.
    pub fn has_meanings(&self) -> bool {
        let is_verb =
            |word: &str| nearest(word, verbs(Side::Format).chain(verbs(Side::Tool))).is_some();
        let is_meant = |it: &Directive| matches!(words(it)[..], [verb] | [verb, _] | [verb, _, _] if is_verb(verb));
        self.side().is_some() || self.rules().any(|(_, rule)| rule.says("means").any(is_meant))
    }

    /// What its header says that it is, and its name.
    pub fn side(&self) -> Option<(Side, &Directive)> {
        let format = self.header("format").map(|name| (Side::Format, name));
        format.or(self.header("tool").map(|name| (Side::Tool, name)))
    }

    /// The meanings of a file that has no Rust beside it.
    pub fn declared_meanings(&self, side: Side, name: &Directive) -> Result<Meanings, Vec<Error>> {
        let root =
            if side == Side::Format { self.find("line") } else { self.tool_rule(&name.value) };
        let meanings = self.meanings(side, root);
        let lack = match side {
            Side::Format if root.is_none() => "a format's record is the rule `line`; add that rule",
            Side::Tool if meanings.as_ref().is_ok_and(|it| it.entries.is_empty()) => {
                "this tool has no meaning; put one above a rule, such as `/// means: problem decisive`"
            }
            _ => return meanings,
        };
        Err(vec![name.error(lack.to_owned())])
    }

    /// The meanings of a format whose record is `root`, or of a tool whose entry it is.
    pub fn meanings(&self, side: Side, root: Option<RuleId>) -> Result<Meanings, Vec<Error>> {
        let mut errors = self.header_errors();
        errors.extend(self.rules().flat_map(|(_, rule)| word_errors(rule, side)));
        let entries = match side {
            Side::Format => root.into_iter().map(|root| Entry::of(self, root)).collect(),
            Side::Tool => self.entries(root),
        };
        let used = self.taken_by(entries.iter().map(|entry| &entry.expr));
        if errors.is_empty() {
            errors.extend(
                self.rules().flat_map(|(id, _)| self.use_errors(id, side, &used, &entries)),
            );
            if side == Side::Tool {
                errors.extend(self.entry_errors(&entries));
            }
        }
        let marked = used.into_iter().map(|id| (id, directives(&self[id], side)));
        let marked = marked.filter(|(_, directives)| !directives.is_empty()).collect();
        errors.sort();
        if errors.is_empty() { Ok(Meanings { entries, marked }) } else { Err(errors) }
    }

    /// The rules that can be a part of a match of these, which those in a lookahead are not.
    pub(crate) fn taken_by<'e>(
        &'e self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> BTreeSet<RuleId> {
        let (mut taken, mut pending) = (BTreeSet::new(), Vec::from_iter(exprs));
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Rule(id) => pending.extend(taken.insert(*id).then_some(&self[*id].expr)),
                Expr::Skip => pending.extend(self.skip()),
                Expr::Ahead(_) | Expr::Not(_) => {}
                _ => pending.extend(expr.children()),
            }
        }
        taken
    }

    fn use_errors(
        &self,
        id: RuleId,
        side: Side,
        used: &BTreeSet<RuleId>,
        entries: &[Entry],
    ) -> Vec<Error> {
        let (rule, mut errors) = (&self[id], Vec::new());
        let name = &rule.name;
        let inside = |outer: RuleId| self.taken_by([&Expr::Rule(outer)]);
        let has_capture = |capture| {
            // A rule that only has a test's status takes the name from the entry around it.
            let around = entries
                .iter()
                .map(|entry| self.taken_by([&entry.expr]))
                .filter(|it| capture == "test" && it.contains(&id));
            let mut all = [inside(id)]
                .into_iter()
                .chain(around)
                .flatten()
                .flat_map(|inner| self[inner].captures(side));
            all.any(|it| it.split(' ').next() == Some(capture))
        };
        let is_near_problem = || {
            let mut problems = self.rules().filter(|(_, it)| it.means("problem"));
            problems.any(|(problem, _)| inside(problem).contains(&id))
        };
        for meaning in rule.says("means") {
            let phrase = words(meaning).join(" ");
            let fault = match Phrase::of(&words(meaning)).and_then(|phrase| phrase.needs) {
                // A file that is included may serve other grammars too.
                _ if !used.contains(&id) && rule.place.file != self.source.name() => continue,
                _ if !used.contains(&id) => format!(
                    "no record can hold rule `{name}`, so its meaning never takes effect; add it to the choice of messages"
                ),
                Some(capture) if !has_capture(capture) => format!(
                    "`{phrase}` needs a capture `{capture}` inside rule `{name}`; name a rule so, or put `/// as: {capture}` above one"
                ),
                _ if side == Side::Tool && phrase.starts_with("outcome") && !is_near_problem() => {
                    format!(
                        "`{phrase}` counts only for a cause, and rule `{name}` is no problem; add `/// means: problem decisive`"
                    )
                }
                _ => continue,
            };
            errors.push(meaning.error(fault));
        }
        let is_entry = side == Side::Tool && entries.iter().any(|entry| entry.rule == Some(id));
        errors.extend(rule.says("anywhere").filter(|_| !is_entry).map(|it| {
            it.error(format!("rule `{name}` is no entry of a tool, so it cannot begin anywhere; move `anywhere` to the entry"))
        }));
        errors
    }
}

fn word_errors(rule: &Rule, side: Side) -> impl Iterator<Item = Error> {
    rule.directives.iter().filter_map(move |it| {
        let checked = match it.key.as_str() {
            "means" => check_meaning(side, &words(it)),
            "as" => check_capture(side, &words(it)),
            "tool" if it.value.is_empty() => {
                Err("`tool:` needs a program's name, or `none`".to_owned())
            }
            "joins" if joins(it).is_none() => {
                Err("`joins:` needs a text in quotes, such as `\"::\"`".to_owned())
            }
            "tool" | "anywhere" | "joins" => Ok(()),
            key => {
                let lower = key.to_lowercase();
                let known = ["as", "tool"]
                    .into_iter()
                    .find(|known| *known == lower && !it.value.contains(' '));
                let known = known.or_else(|| nearest(&lower, ["means", "anywhere"]));
                known.map_or(Ok(()), |known| Err(misspelt(key, known)))
            }
        };
        checked.err().map(|message| it.error(message))
    })
}

fn directives(rule: &Rule, side: Side) -> Vec<String> {
    let tool = rule.says("tool").map(|it| format!("tool {}", it.value));
    let means = rule.says("means").map(|it| format!("means {}", words(it).join(" ")));
    let captures = rule.captures(side).into_iter().map(|capture| format!("as {capture}"));
    let joins = rule.says("joins").filter_map(joins).map(|text| format!("joins {text}"));
    tool.chain(joins).chain(means).chain(captures).collect()
}

fn joins(directive: &Directive) -> Option<&str> {
    directive.value.strip_prefix('"')?.strip_suffix('"')
}
