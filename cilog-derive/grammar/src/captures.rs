//! Finds the captures that would give a wrong summary without a word: misnamed, unread, of the wrong shape or too long.

use std::collections::BTreeSet;

use cilog_meaning::{Capture, FACT_KEYS, Phrase, Side};

use crate::{CharSet, Clock, Directive, Error, Expr, Grammar, RuleId};

/// What authors call a capture besides its name. A near miss in spelling needs no entry.
const SYNONYMS: [(&str, &[&str]); 6] = [
    ("time", &["timestamp", "datetime", "date", "clock", "stamp", "ts"]),
    ("exit_code", &["exitstatus", "returncode", "statuscode", "rc"]),
    ("took", &["duration", "elapsed"]),
    ("file", &["filepath"]),
    ("file_line", &["lineno", "linenum", "linenumber"]),
    ("column", &["col", "colno", "columnnumber"]),
];
const COUNTS: [&str; 9] =
    ["file_line", "column", "attempts", "retries", "passed", "failed", "skipped", "flaky", "total"];
/// These end with their line, in any diagnostic.
const ON_ONE_LINE: [&str; 7] =
    ["file", "file_name", "code", "test", "package", "folder", "test_alias"];

/// A meaning, and the rule that has it.
pub(crate) struct Meant<'g> {
    pub(crate) rule: RuleId,
    pub(crate) directive: &'g Directive,
    pub(crate) words: Vec<&'g str>,
    pub(crate) phrase: &'static Phrase,
    pub(crate) has_text: bool,
}

impl Meant<'_> {
    /// A text in quotes stands in for the name, and for an exit code that is all there is to read.
    fn reads(&self) -> impl Iterator<Item = &'static str> {
        let is_replaced = |capture: &str| capture == "name" || self.phrase.pattern == "exit code";
        self.phrase
            .reads
            .iter()
            .copied()
            .filter(move |capture| !self.has_text || !is_replaced(capture))
    }
}

pub(crate) struct CaptureCheck<'g> {
    pub(crate) grammar: &'g Grammar,
    pub(crate) side: Side,
    pub(crate) meant: &'g [Meant<'g>],
    pub(crate) used: &'g BTreeSet<RuleId>,
    /// The rules that some meaning names in a text or a condition.
    pub(crate) named: &'g BTreeSet<RuleId>,
}

impl CaptureCheck<'_> {
    fn inside(&self, rule: RuleId) -> BTreeSet<RuleId> {
        self.grammar.taken_by([&Expr::Rule(rule)])
    }

    fn is(&self, rule: RuleId, capture: &str) -> bool {
        self.grammar[rule].is_capture(capture, self.side)
    }

    fn error(&self, rule: RuleId, message: String) -> Error {
        Error::at(&self.grammar[rule].place, message)
    }

    /// A capture that a meaning needs and lacks, and a rule that looks like one which it could read.
    pub(crate) fn missing(&self, entries: &[BTreeSet<RuleId>]) -> Vec<Error> {
        let mut errors = Vec::new();
        for meant in self.meant {
            let (words, owner) = (meant.words.join(" "), &self.grammar[meant.rule].name);
            let mut rules = self.inside(meant.rule);
            // A rule that only has a test's status takes the captures of the entry around it.
            if meant.words[0] == "test" && !rules.iter().any(|rule| self.is(*rule, "test")) {
                rules.extend(entries.iter().filter(|entry| entry.contains(&meant.rule)).flatten());
            }
            for capture in
                meant.reads().filter(|capture| !rules.iter().any(|rule| self.is(*rule, capture)))
            {
                if meant.phrase.needs_first && capture == meant.phrase.reads[0] {
                    errors.push(meant.directive.error(format!(
                        "`{words}` needs a capture `{capture}` inside rule `{owner}`; name a rule so, or put `/// as: {capture}` above one"
                    )));
                } else if let Some(rule) = rules
                    .iter()
                    .find(|rule| **rule != meant.rule && self.looks_like(**rule, capture))
                {
                    errors.push(self.misnamed(*rule, capture, &format!("`{words}` reads")));
                }
            }
        }
        errors
    }

    /// The record of a format that has no clock, though a rule of its looks like one.
    pub(crate) fn misnamed_clock(&self, root: RuleId) -> Option<Error> {
        if self.used.iter().any(|rule| self.is(*rule, "time")) {
            return None;
        }
        // A stamp stands in a record's prefix, and not in any one message.
        let messages = self.meant.iter().filter(|meant| meant.rule != root);
        let in_messages: BTreeSet<RuleId> =
            messages.flat_map(|meant| self.inside(meant.rule)).collect();
        let is_clock = |rule: &RuleId| {
            !in_messages.contains(rule) && self.looks_like(*rule, "time") && self.may_be_time(*rule)
        };
        let rule = self.inside(root).into_iter().find(is_clock)?;
        Some(self.misnamed(rule, "time", "the clock is set by"))
    }

    fn may_be_time(&self, rule: RuleId) -> bool {
        [Clock::Timestamp, Clock::TimeOfDay]
            .into_iter()
            .any(|clock| !self.grammar.never_converts(rule, clock))
    }

    fn misnamed(&self, rule: RuleId, capture: &str, reader: &str) -> Error {
        let name = &self.grammar[rule].name;
        self.error(rule, format!(
            "no meaning reads rule `{name}`, and {reader} `{capture}`; rename it so, or put `/// as: {capture}` above it, or `/// as: none` if it is something else"
        ))
    }

    fn looks_like(&self, id: RuleId, capture: &str) -> bool {
        let rule = &self.grammar[id];
        let is_read = rule.has("as")
            || rule.has("means")
            || self.named.contains(&id)
            || Capture::is_known_by_name(&rule.name, self.side);
        if is_read || rule.is_common() || !rule.makes_pair(false) {
            return false;
        }
        let synonyms = SYNONYMS
            .iter()
            .find(|(known, _)| *known == capture)
            .map_or(&[][..], |(_, synonyms)| synonyms);
        is_near_miss(&rule.name, capture) || synonyms.contains(&plain(&rule.name).as_str())
    }

    /// An exit code in a rule that has meanings, none of which reads it.
    pub(crate) fn unread_exit_codes(&self) -> Vec<Error> {
        let readers =
            self.meant.iter().filter(|meant| meant.reads().any(|capture| capture == "exit_code"));
        let readers: BTreeSet<RuleId> = readers.map(|meant| meant.rule).collect();
        let read: BTreeSet<RuleId> = readers.iter().flat_map(|rule| self.inside(*rule)).collect();
        let mut errors = Vec::new();
        for meant in self
            .meant
            .iter()
            .filter(|meant| ["exit", "error", "reason"].contains(&meant.phrase.pattern))
        {
            let inside = self.inside(meant.rule);
            let has_code =
                inside.iter().any(|rule| self.is(*rule, "exit_code") && !self.named.contains(rule));
            if has_code && !read.contains(&meant.rule) && inside.is_disjoint(&readers) {
                errors.push(meant.directive.error(format!(
                    "`{}` reads no `exit_code`, so that of rule `{}` is lost; add `/// means: step failure`, `step end` or `exit code`, which read it",
                    meant.phrase.pattern, self.grammar[meant.rule].name
                )));
            }
        }
        errors
    }

    /// The captures that are read, and whose rules match what cannot be such a value.
    pub(crate) fn misshapen(&self) -> Vec<Error> {
        let mut read: BTreeSet<(RuleId, &str)> =
            self.used.iter().map(|rule| (*rule, "time")).collect();
        for meant in self.meant {
            let inside = self.inside(meant.rule);
            read.extend(
                meant.reads().flat_map(|capture| inside.iter().map(move |rule| (*rule, capture))),
            );
        }
        let read = read.into_iter().filter(|(rule, capture)| self.is(*rule, capture));
        read.filter_map(|(rule, capture)| Some(self.error(rule, self.shape_fault(rule, capture)?)))
            .collect()
    }

    fn shape_fault(&self, rule: RuleId, capture: &str) -> Option<String> {
        let (grammar, name) = (self.grammar, &self.grammar[rule].name);
        let has_unit =
            |unit: &str| grammar[rule].says("as").any(|directive| directive.value.ends_with(unit));
        let stray = |allowed: &str| {
            let others = grammar.alphabet(&Expr::Rule(rule)).without(&CharSet::of(allowed));
            others.chars().find(char::is_ascii_alphabetic).or(others.chars().next())
        };
        let no_number = |stray: char| {
            format!(
                "rule `{name}` is read as a number, but can match {stray:?}; narrow it to digits, as `signed` and `unsigned` of `<common>` are"
            )
        };
        let no_duration = || {
            format!(
                "no match of rule `{name}` is a duration; narrow it to text such as `1m3.5s`, `3 minutes`, `1:02:03` or bare seconds"
            )
        };
        match capture {
            "exit_code" => stray("0123456789+- \txabcdefABCDEF").map(no_number),
            _ if COUNTS.contains(&capture) => stray("0123456789, \t").map(no_number),
            "time" if has_unit("elapsed") => {
                grammar.never_converts_trimmed(rule, Clock::Duration).then(no_duration)
            }
            "took" => grammar.never_converts_trimmed(rule, Clock::Duration).then(no_duration),
            "time" | "start_time" | "end_time" => {
                let never = |clock| grammar.never_converts_trimmed(rule, clock);
                (never(Clock::Timestamp) && never(Clock::TimeOfDay)).then(|| format!(
                    "no match of rule `{name}` is a time; narrow it to one of the stamps of `<common>`, or write `/// as: time elapsed` for a clock that counts from the job's start"
                ))
            }
            _ if ON_ONE_LINE.contains(&capture) && grammar.runs_over_lines(rule) => Some(format!(
                "rule `{name}` can run over a line's end, and so take lines that are no part of it; make its repeat stop there too, as `(!(\":\" | \"\\n\") ~ ANY)+` does"
            )),
            _ => None,
        }
    }

    /// In a record of several lines, a step's name or a fact would take the lines below its own.
    pub(crate) fn long_values(&self) -> Vec<Error> {
        let mut rules = BTreeSet::new();
        for meant in self.meant.iter().filter(|meant| !meant.has_text) {
            if meant.reads().any(|capture| capture == "name") {
                rules.extend(
                    self.inside(meant.rule).into_iter().filter(|rule| self.is(*rule, "name")),
                );
            } else if meant.words[0] == "fact" {
                rules.insert(meant.rule);
            }
        }
        let fault = |rule: RuleId| {
            self.error(rule, format!(
            "rule `{}` can run over a line's end, and so take the record's later lines; make its repeat stop there too, as `rest_of_line` does",
            self.grammar[rule].name
        ))
        };
        rules.into_iter().filter(|rule| self.grammar.runs_over_lines(*rule)).map(fault).collect()
    }

    pub(crate) fn misspelt_facts(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        for meant in self
            .meant
            .iter()
            .filter(|meant| meant.words[0] == "fact" && !FACT_KEYS.contains(&meant.words[1]))
        {
            if let Some(known) = FACT_KEYS.iter().find(|known| is_near_miss(meant.words[1], known))
            {
                errors.push(meant.directive.error(format!(
                    "no report reads the fact `{}`; did you mean `{known}`? If not, choose a key that is less like it",
                    meant.words[1]
                )));
            }
        }
        errors
    }
}

fn plain(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}

/// In a short word, one other letter makes another word: `time` and `type` have nothing in common.
fn is_near_miss(name: &str, known: &str) -> bool {
    let (name, known) = (plain(name), plain(known));
    strsim::damerau_levenshtein(&name, &known)
        <= usize::from(known.len() >= 6) + usize::from(known.len() >= 10)
}

impl Grammar {
    /// A meaning reads a value without the blanks around it, which the types do not.
    fn never_converts_trimmed(&self, rule: RuleId, clock: Clock) -> bool {
        let sample = self.sample(&Expr::Rule(rule));
        !self.first_bytes(&Expr::Rule(rule)).contains(b' ')
            && sample.trim() == sample
            && self.never_converts(rule, clock)
    }

    /// Whether the rule has a repeat that takes a line end like any other character.
    fn runs_over_lines(&self, rule: RuleId) -> bool {
        let takes = |round: &Expr, text: &str| self.run(round, text).end.is_some_and(|end| end > 0);
        let mut pending = vec![&self[rule].expr];
        let mut seen = BTreeSet::new();
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Repeat { expr: round, max: None, .. }
                    if takes(round, "\nx") && takes(round, "\u{1}") =>
                {
                    return true;
                }
                Expr::Rule(id) if seen.insert(*id) => pending.push(&self[*id].expr),
                Expr::Ahead(_) | Expr::Not(_) => {}
                _ => pending.extend(expr.children()),
            }
        }
        false
    }
}
