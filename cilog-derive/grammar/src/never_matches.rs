//! Words the errors about the parts of a grammar that can never match. Each is certain, and `/// allow: warnings` lets it pass.

use std::collections::BTreeSet;

use crate::dead::{Dead, Failure, Part, Reason};
use crate::overlap::Rivals;
use crate::{CharSet, Clock, Error, Expr, Grammar, Place, RuleId, Side, Texts, or_list};

/// How a grammar is used, which decides what its texts can hold.
#[derive(Debug, Clone)]
pub enum Reading {
    /// Each rule that no other calls may be given any text.
    Any,
    /// A format's.
    Records {
        /// The rule of a record, and those that the format tries at a line's start.
        rules: Vec<RuleId>,
        /// Whether the format has `starts`.
        spans_lines: bool,
        /// Whether it has `keep_escapes`.
        keeps_escapes: bool,
    },
    /// These entries of a tool.
    Output(Vec<RuleId>),
}

/// A part of a grammar that is in no match.
#[derive(Debug)]
pub struct DeadPart<'g> {
    /// The part.
    pub expr: &'g Expr,
    /// The error about it, which others may share.
    pub error: Error,
}

impl Reading {
    /// The texts that the grammar is given.
    pub fn texts(&self) -> Texts {
        match *self {
            Self::Any => Texts::any(),
            Self::Records { spans_lines, keeps_escapes, .. } => {
                Texts::records(spans_lines, keeps_escapes)
            }
            Self::Output(_) => Texts::output(),
        }
    }

    /// The rules at which a parse starts, each with whether it must take all of the text.
    pub fn roots(&self, grammar: &Grammar) -> Vec<(RuleId, bool)> {
        match self {
            Self::Any => {
                let called: BTreeSet<_> =
                    grammar.rules().flat_map(|(_, it)| grammar.calls(&it.expr)).collect();
                let is_root = |id: RuleId| !called.contains(&id) || grammar.counts_depth(id);
                let roots = grammar.rules().filter(|(id, rule)| !rule.is_common() && is_root(*id));
                roots.map(|(id, _)| (id, false)).collect()
            }
            Self::Records { rules, .. } => {
                rules.iter().enumerate().map(|(index, id)| (*id, index == 0)).collect()
            }
            Self::Output(entries) => entries.iter().map(|id| (*id, false)).collect(),
        }
    }
}

impl Grammar {
    /// What is wrong with a valid grammar, however it is used.
    pub fn errors(&self) -> Vec<Error> {
        [self.example_errors(), self.dead_errors(&Reading::Any), self.colonless_directives()]
            .concat()
    }

    /// What may be meant as it stands.
    pub fn warnings(&self) -> Vec<Error> {
        let tags = self.rules().flat_map(|(_, rule)| rule.tags.iter().map(move |tag| (rule, tag)));
        let tags = tags.map(|(rule, tag)| Error::at(&rule.place, tag_fault(&rule.name, tag)));
        tags.chain(self.misspelt_directives())
            .filter(|it| !self.allows(it.place.as_ref()))
            .collect()
    }

    /// The parts that can never match in the texts that its header says it is given.
    pub fn declared_dead_errors(&self) -> Vec<Error> {
        let reading = match self.side() {
            Some((Side::Tool, name)) => Some(self.as_tool(self.tool_rule(&name.value))),
            Some(_) => self.find("line").map(|line| {
                let keeps_escapes = self.header("keep_escapes").is_some();
                self.as_format(line, |key| self.header_rule(key), keeps_escapes)
            }),
            None => None,
        };
        reading.map(|reading| self.dead_errors(&reading)).unwrap_or_default()
    }

    /// A format with this record, and these rules for the keys of [`LINE_RULES`](crate::LINE_RULES).
    pub fn as_format(
        &self,
        record: RuleId,
        rule: impl Fn(&str) -> Option<RuleId>,
        keeps_escapes: bool,
    ) -> Reading {
        let others =
            ["detect", "starts", "part", "opens", "closes", "echoes"].into_iter().filter_map(&rule);
        let rules = [record].into_iter().chain(others).collect();
        Reading::Records { rules, spans_lines: rule("starts").is_some(), keeps_escapes }
    }

    /// A tool with the [entries](Self::entries) of `root`.
    pub fn as_tool(&self, root: Option<RuleId>) -> Reading {
        let searched = self.entries(root).into_iter().filter(|it| it.is_searched());
        Reading::Output(searched.filter_map(|it| it.rule).collect())
    }

    /// The errors that only this reading brings.
    pub fn dead_errors(&self, reading: &Reading) -> Vec<Error> {
        let mut errors: Vec<_> =
            self.dead_parts(reading).into_iter().map(|part| part.error).collect();
        errors.retain(|error| !self.allows(error.place.as_ref()));
        errors.sort();
        errors.dedup();
        errors
    }

    /// Every part that an error calls dead.
    pub fn dead_parts(&self, reading: &Reading) -> Vec<DeadPart<'_>> {
        let is_any = matches!(reading, Reading::Any);
        let mut dead = self.dead(&reading.roots(self), &reading.texts());
        dead.retain(|(expr, rule, failure)| {
            let is_about_texts =
                matches!(failure.reason, Reason::Escape | Reason::Character | Reason::End);
            is_about_texts != is_any && self.is_missed(expr, *rule, failure)
        });
        let cause = |failure: &Failure<'_>| match failure.reason {
            Reason::Eaten(run) => std::ptr::from_ref(run.part.0),
            _ => std::ptr::from_ref(failure.terminal.0),
        };
        let part = |one: &Dead<'_>| {
            let alike: Vec<_> =
                dead.iter().filter(|other| cause(&other.2) == cause(&one.2)).collect();
            self.dead_error(&alike, reading)
        };
        let hidden =
            self.rules().filter(|_| is_any).flat_map(|(id, _)| self.hidden_alternatives(id));
        dead.iter().map(|one| DeadPart { expr: one.0, error: part(one) }).chain(hidden).collect()
    }

    /// Whether the author loses anything. Room for blanks, or for a line end that there never is, does no harm.
    fn is_missed(&self, expr: &Expr, rule: RuleId, failure: &Failure<'_>) -> bool {
        let is_rule = std::ptr::eq(expr, &self[rule].expr);
        let is_visible = || !self.alphabet(expr).is_within(&CharSet::of(" \t\r\n"));
        let is_named = || self.calls(expr).iter().any(|it| !self[*it].is_skipped());
        let is_skipped = self[rule].is_skipped() || self[rule].is_common();
        let is_eaten = matches!(failure.reason, Reason::Eaten(_));
        !is_skipped && (is_rule || is_eaten || is_named()) && is_visible()
    }

    fn dead_error(&self, alike: &[&Dead<'_>], reading: &Reading) -> Error {
        let is_rule = |(expr, rule, _): &&&Dead<'_>| Part(expr) == Part(&self[*rule].expr);
        let names: Vec<_> =
            alike.iter().filter(is_rule).map(|it| format!("`{}`", self[it.1].name)).collect();
        let (expr, rule, failure) = alike.iter().find(is_rule).unwrap_or(&alike[0]);
        let subject = match &names[..] {
            [] => format!(
                "in rule `{}`, the part that begins with {} can never match",
                self[*rule].name,
                self.describe(expr)
            ),
            [only] => format!("rule {only} can never match"),
            [first, others @ ..] => {
                format!("rule {first} can never match, nor can {}", or_list(others))
            }
        };
        let why = self.why(failure, *rule, reading);
        Error::at(&self[*rule].place, format!("{subject}: {why}{}", self.whitespace_note(*rule)))
    }

    fn why(&self, failure: &Failure<'_>, dead: RuleId, reading: &Reading) -> String {
        let of =
            |rule| if rule == dead { String::new() } else { format!(" of {}", self.cite(rule)) };
        let (wanted, within) = (self.describe(failure.terminal.0), of(failure.rule));
        match failure.reason {
            Reason::Eaten(run) => {
                let (what, fix) = match failure.terminal.0 {
                    _ if is_end_mark(run.part.0, self) => {
                        ("ends the text", "end only the whole message".to_owned())
                    }
                    Expr::Literal(text) if run.takes_all => (
                        "takes the rest of the line",
                        format!("make it stop there, as `(!{text:?} ~ ANY)+` does"),
                    ),
                    _ if run.takes_all => (
                        "takes the rest of the line",
                        "make it stop there, as `(!what_follows ~ ANY)+` does".to_owned(),
                    ),
                    _ => (
                        "takes all that it can and gives nothing back",
                        "make it stop sooner, with a count or a `!`".to_owned(),
                    ),
                };
                let taker = match run.rule == dead {
                    true => self.describe(run.part.0),
                    false => self.cite(run.rule),
                };
                let taker = if matches!(run.part.0, Expr::Repeat { .. }) {
                    format!("the repeat of {taker}")
                } else {
                    taker
                };
                format!("{taker} {what}, so {wanted}{within} cannot follow; {fix}")
            }
            Reason::Barred => {
                let wanted = if wanted.is_empty() { "every text" } else { &wanted };
                format!("a `!` or an empty range rules out {wanted}{within}; correct that")
            }
            Reason::NotAtStart => format!(
                "the `SOI`{within} is the start of the whole record, and text comes before it; remove the `SOI`"
            ),
            Reason::Escape => format!(
                "cleaning drops the escape that {wanted}{within} ends, before a grammar sees it; leave the escape out{}",
                if matches!(reading, Reading::Output(_)) {
                    ""
                } else {
                    ", or give the format `keep_escapes`"
                }
            ),
            Reason::End if matches!(reading, Reading::Output(_)) => format!(
                "a tool's line ends in \"\\n\", and the `EOI`{within} is the end of all its output; write `\"\\n\"`"
            ),
            Reason::Character | Reason::End => format!(
                "a record has no line end for {wanted}{within} to take; write `EOI`, or let records span lines with `starts`"
            ),
        }
    }

    /// A choice that has succeeded is never retried.
    fn hidden_alternatives(&self, id: RuleId) -> Vec<DeadPart<'_>> {
        let (rule, mut hidden) = (&self[id], Vec::new());
        let mut pending = Vec::from_iter((!rule.is_common()).then_some(&rule.expr));
        while let Some(expr) = pending.pop() {
            pending.extend(
                expr.children().iter().filter(|_| !matches!(expr, Expr::Ahead(_) | Expr::Not(_))),
            );
            let Expr::Choice(items) = expr else { continue };
            let rivals = Rivals::new(items.iter().map(|item| self.fixed_start(item)).collect());
            for (index, later) in items.iter().enumerate() {
                let hides = |it: &&Expr| {
                    self.hides(it, later) && self.is_comparable(it) && !self.may_skip(later)
                };
                let mut earlier = rivals.before(index).into_iter().map(|rival| &items[rival]);
                let Some(earlier) = earlier.find(hides) else { continue };
                let (earlier, named) = (self.describe(earlier), self.describe(later));
                let fix = if earlier == named {
                    "remove or correct one".to_owned()
                } else {
                    format!("put {named} first")
                };
                let message = format!(
                    "in rule `{}`, {named} can never match: {earlier} is tried first and matches wherever it would, and a choice is never retried; {fix}",
                    rule.name
                );
                hidden.push(DeadPart { expr: later, error: Error::at(&rule.place, message) });
            }
        }
        hidden
    }

    /// A number that does not convert fails its alternative, and so leaves the text to the next.
    fn is_comparable(&self, alternative: &Expr) -> bool {
        let is_number = |id: &RuleId| {
            let alphabet = self.alphabet(&Expr::Rule(*id));
            self[*id].makes_pair(false) && alphabet.contains('9') && !alphabet.contains('z')
        };
        !self.may_skip(alternative) && !self.taken_by([alternative]).iter().any(is_number)
    }

    /// Equal expressions can then match different texts, since it is the caller that decides.
    fn may_skip(&self, expr: &Expr) -> bool {
        let mut reached = self.calls(expr);
        reached.extend(reached.clone().into_iter().flat_map(|it| self.reach(it)));
        reached.iter().any(|it| self[*it].is_skipped())
    }

    /// Whether no match of `rule` is a text of that type.
    pub fn never_converts(&self, rule: RuleId, clock: Clock) -> bool {
        let dead = self.dead(&[(rule, true)], Texts::of(clock));
        let is_body =
            |dead: &[Dead<'_>]| dead.iter().any(|it| Part(it.0) == Part(&self[rule].expr));
        self.skip().is_none()
            && is_body(&dead)
            && !is_body(&self.dead(&[(rule, false)], &Texts::any()))
    }

    /// Whether the rule at or below `place`, or the file itself, says `allow: warnings`.
    pub fn allows(&self, place: Option<&Place>) -> bool {
        let below = place.and_then(|place| {
            self.rules.iter().find(|it| it.place.file == place.file && it.place.line >= place.line)
        });
        let directives = below.iter().flat_map(|rule| &rule.directives).chain(&self.header);
        directives.into_iter().any(|it| it.key == "allow" && it.value == "warnings")
    }

    /// The refusal for a field or variant inside `rule` that has the name of a tag there.
    pub fn tag_refusal(&self, rule: RuleId, name: &str) -> Option<String> {
        let mut rules = self.reach(rule).into_iter().chain([rule]).map(|it| &self[it]);
        let rule = rules.find(|it| it.tags.iter().any(|tag| tag == name))?;
        Some(Error::at(&rule.place, tag_fault(&rule.name, name)).to_string())
    }
}

fn is_end_mark(expr: &Expr, grammar: &Grammar) -> bool {
    match expr {
        Expr::Rule(id) => !grammar.counts_depth(*id) && is_end_mark(&grammar[*id].expr, grammar),
        Expr::Seq(items) => items.last().is_some_and(|it| is_end_mark(it, grammar)),
        _ => crate::analysis::is_end(expr),
    }
}

fn tag_fault(rule: &str, tag: &str) -> String {
    format!(
        "rule `{rule}` has the tag `#{tag}`, which belongs to pest's `grammar-extras` and which cilog does not read; give that part a rule of its own, `{tag} = {{ .. }}`"
    )
}
