//! Reads and checks what a grammar says that its rules mean, for the derive and for loading alike.

use std::collections::BTreeSet;

use cilog_meaning::{Capture, Side};

use crate::captures::{CaptureCheck, Meant};
use crate::directives::misspelt;
use crate::sentences::{Said, read_sentence};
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
    /// What may well be a mistake, but need not be.
    pub warnings: Vec<Error>,
}

/// What a grammar is read as.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub enum Reader {
    /// With a `summary` type, Rust may read the rules that no meaning does.
    Format {
        spans_lines: bool,
        has_summary_type: bool,
    },
    Tool,
}

impl Reader {
    fn side(self) -> Side {
        if matches!(self, Self::Tool) { Side::Tool } else { Side::Format }
    }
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
        let own = Capture::is_known_by_name(&self.name, side) && !self.has("as");
        let named = self.says("as").map(|directive| words(directive).join(" "));
        named.filter(|capture| capture != "none").chain(own.then(|| self.name.clone())).collect()
    }

    pub(crate) fn is_capture(&self, capture: &str, side: Side) -> bool {
        if !self.has("as") {
            return self.name == capture && Capture::is_known_by_name(capture, side);
        }
        self.says("as").any(|directive| words(directive).first() == Some(&capture))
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
        let is_meant = |it: &Directive| is_meant(it) || read_sentence(&it.value).is_ok();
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
        let reader = match side {
            Side::Format => Reader::Format {
                spans_lines: self.header("starts").is_some(),
                has_summary_type: false,
            },
            Side::Tool => Reader::Tool,
        };
        let meanings = self.meanings(reader, root);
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
    pub fn meanings(&self, reader: Reader, root: Option<RuleId>) -> Result<Meanings, Vec<Error>> {
        let side = reader.side();
        let mut errors = self.header_errors();
        errors.extend(self.rules().flat_map(|(_, rule)| word_errors(rule, side)));
        if !errors.is_empty() {
            errors.sort();
            return Err(errors);
        }
        let entries =
            if side == Side::Format { self.format_entries(root) } else { self.entries(root) };
        let used = self.taken_by(entries.iter().map(|entry| &entry.expr));
        let said = if side == Side::Format { self.said_by(&used) } else { Vec::new() };
        let named: BTreeSet<RuleId> =
            said.iter().flat_map(Said::names).filter_map(|name| self.find(name)).collect();
        let meant = self.meant(side, &used, &said);
        let captures =
            CaptureCheck { grammar: self, side, meant: &meant, used: &used, named: &named };

        errors.extend(self.unused_errors(side, &used, &entries));
        let in_entries: Vec<_> = entries.iter().map(|entry| self.taken_by([&entry.expr])).collect();
        errors.extend(captures.missing(&in_entries));
        errors.extend(captures.misshapen());
        let mut warnings = Vec::new();
        if let Reader::Format { spans_lines, has_summary_type } = reader {
            errors.extend(self.name_errors(&said));
            errors.extend(captures.misspelt_facts());
            if let Some(root) = root.filter(|_| !has_summary_type) {
                errors.extend(self.order_errors(root));
                errors.extend(captures.misnamed_clock(root));
                errors.extend(captures.unread_exit_codes());
            }
            if spans_lines {
                warnings = captures.long_values();
                warnings.retain(|warning| !self.allows(warning.place.as_ref()));
            }
        } else {
            errors.extend(self.entry_errors(&entries));
            errors.extend(self.outcome_errors(&meant));
        }
        errors.sort();
        errors.dedup();
        if !errors.is_empty() {
            return Err(errors);
        }

        let mut marked = Vec::new();
        for id in used {
            let mut directives = directives(&self[id], side);
            if side == Side::Format && (!directives.is_empty() || named.contains(&id)) {
                directives.extend([
                    format!("rule {}", self[id].name),
                    format!("place {}", self[id].place),
                ]);
                let entry = entries.iter().rposition(|entry| entry.rule == Some(id));
                directives.extend(entry.map(|index| format!("entry {index}")));
            }
            if !directives.is_empty() {
                marked.push((id, directives));
            }
        }
        Ok(Meanings { entries, marked, warnings })
    }

    /// The record's rule, and then those that meanings `read`. Each has the bit of its index.
    fn format_entries(&self, root: Option<RuleId>) -> Vec<Entry> {
        let rules =
            root.into_iter().flat_map(|root| [root].into_iter().chain(self.read_from(root)));
        let entry = |(index, rule): (usize, RuleId)| Entry {
            expr: Expr::Rule(rule),
            rule: Some(rule),
            bit: 1 << index,
            place: self[rule].place.clone(),
        };
        rules.enumerate().map(entry).collect()
    }

    fn meant<'g>(
        &'g self,
        side: Side,
        used: &BTreeSet<RuleId>,
        said: &[Said<'g>],
    ) -> Vec<Meant<'g>> {
        let mut all = Vec::new();
        for Said { rule, directive, sentence, phrase } in said {
            let (words, has_text) = (sentence.words.clone(), sentence.text.is_some());
            all.push(Meant { rule: *rule, directive, words, phrase, has_text });
        }
        for &rule in used.iter().filter(|_| side == Side::Tool) {
            for directive in self[rule].says("means") {
                if let Ok(phrase) = check_meaning(side, &words(directive)) {
                    all.push(Meant {
                        rule,
                        directive,
                        words: words(directive),
                        phrase,
                        has_text: false,
                    });
                }
            }
        }
        all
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

    fn unused_errors(&self, side: Side, used: &BTreeSet<RuleId>, entries: &[Entry]) -> Vec<Error> {
        let entries: BTreeSet<RuleId> = entries.iter().filter_map(|entry| entry.rule).collect();
        let mut errors = Vec::new();
        for (id, rule) in self.rules() {
            let name = &rule.name;
            // A file that is included may serve other grammars too.
            if !used.contains(&id) && rule.place.file == self.source.name() {
                errors.extend(rule.says("means").chain(rule.says("finally")).map(|meaning| {
                    meaning.error(format!("no record can hold rule `{name}`, so its meaning never takes effect; add it to the choice of messages"))
                }));
            }
            if side == Side::Format || !entries.contains(&id) {
                errors.extend(rule.says("anywhere").map(|directive| {
                    directive.error(format!("rule `{name}` is no entry of a tool, so it cannot begin anywhere; move `anywhere` to the entry"))
                }));
            }
        }
        errors
    }

    /// A tool's `outcome` must be in a problem.
    fn outcome_errors(&self, meant: &[Meant<'_>]) -> Vec<Error> {
        let problems = meant.iter().filter(|meant| meant.words[0] == "problem");
        let problems: Vec<Expr> = problems.map(|meant| Expr::Rule(meant.rule)).collect();
        let in_problems = self.taken_by(&problems);
        let outside = meant
            .iter()
            .filter(|meant| meant.words[0] == "outcome" && !in_problems.contains(&meant.rule));
        let error = |meant: &Meant<'_>| {
            let (phrase, name) = (meant.words.join(" "), &self[meant.rule].name);
            meant.directive.error(format!(
                "`{phrase}` counts only for a cause, and rule `{name}` is no problem; add `/// means: problem decisive`"
            ))
        };
        outside.map(error).collect()
    }
}

fn word_errors(rule: &Rule, side: Side) -> impl Iterator<Item = Error> {
    rule.directives.iter().filter_map(move |it| {
        let checked = match it.key.as_str() {
            "means" | "finally" if side == Side::Format => read_sentence(&it.value).map(drop),
            "means" => check_meaning(side, &words(it)).map(drop),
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
                let known = known.or_else(|| nearest(&lower, ["means", "anywhere", "finally"]));
                let known = known.filter(|known| *known != key);
                known.map_or(Ok(()), |known| Err(misspelt(key, known)))
            }
        };
        checked.err().map(|message| it.error(message))
    })
}

fn directives(rule: &Rule, side: Side) -> Vec<String> {
    let tool = rule.says("tool").map(|it| format!("tool {}", it.value));
    let means = rule.directives.iter().filter_map(|it| match (it.key.as_str(), side) {
        ("means" | "finally", Side::Format) => Some(format!("{} {}", it.key, it.value)),
        ("means", Side::Tool) => Some(format!("means {}", words(it).join(" "))),
        _ => None,
    });
    let captures = rule.captures(side).into_iter().map(|capture| format!("as {capture}"));
    let joins = rule.says("joins").filter_map(joins).map(|text| format!("joins {text}"));
    tool.chain(joins).chain(means).chain(captures).collect()
}

fn joins(directive: &Directive) -> Option<&str> {
    directive.value.strip_prefix('"')?.strip_suffix('"')
}
