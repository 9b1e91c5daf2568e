//! Checks the names in a format's meanings: its flags, the rules in conditions and texts, and the rules that it reads.

use std::collections::BTreeSet;

use cilog_meaning::sentence::{FAILED, MOST_NAMES, RECENT, SAME_NAME, Sentence, Which};
use cilog_meaning::{Phrase, Side};

use crate::vocabulary::check_meaning;
use crate::{Directive, Error, Expr, Grammar, Rule, RuleId, advice};

/// A `/// means:` or `/// finally:` line of a format, whose words are right.
pub(crate) struct Said<'g> {
    pub(crate) rule: RuleId,
    pub(crate) directive: &'g Directive,
    pub(crate) sentence: Sentence<'g>,
    pub(crate) phrase: &'static Phrase,
}

impl<'g> Said<'g> {
    fn begins(&self, words: &[&str]) -> bool {
        self.sentence.words.starts_with(words)
    }

    /// The name of the rule that it reads.
    fn read_rule(&self) -> Option<&'g str> {
        self.begins(&["read"]).then(|| self.sentence.words[1])
    }

    fn flag_of_step(&self) -> Option<&'g str> {
        match self.sentence.step {
            Some(Which::Of(flag)) if flag != RECENT => Some(flag),
            _ => None,
        }
    }

    /// Every name that may be a rule's.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'g str> {
        self.sentence
            .rules_in_text()
            .chain(self.sentence.names_in_condition())
            .chain(self.read_rule())
    }
}

/// Says what is wrong with the form of a line.
pub(crate) fn read_sentence(line: &str) -> Result<(Sentence<'_>, &'static Phrase), String> {
    let sentence = Sentence::read(line)?;
    let phrase = check_meaning(Side::Format, &sentence.words)?;
    let words = sentence.words.join(" ");
    let can_fail = words.starts_with("outcome") || phrase.pattern == "step OUTCOME";
    let fault = match (sentence.words[0], sentence.step) {
        _ if sentence.text.is_some() && !phrase.takes_text => {
            format!("`{words}` reads no text; remove what is in quotes")
        }
        (_, Some(_)) if !phrase.takes_step => {
            format!("`{words}` is about no step; remove the `level` or the `of`")
        }
        (_, Some(Which::Of(_))) if words == "step start" => {
            "a new step cannot be `of` a flag; give it a `level`".to_owned()
        }
        (_, Some(Which::Of(RECENT))) if !can_fail => {
            format!("only a failure can be `of {RECENT}`; name a flag or a level")
        }
        ("set" | "clear", _) if sentence.flags.is_empty() => {
            format!("`{words}` names no flag; write `{} building`", sentence.words[0])
        }
        ("only", _) if sentence.condition.is_empty() => {
            "`only` needs a condition; write `only if building`".to_owned()
        }
        _ => return Ok((sentence, phrase)),
    };
    Err(fault)
}

impl Rule {
    fn sentences(&self) -> impl Iterator<Item = &Directive> {
        self.directives
            .iter()
            .filter(|directive| directive.key == "means" || directive.key == "finally")
    }
}

impl Grammar {
    pub(crate) fn said_by(&self, rules: &BTreeSet<RuleId>) -> Vec<Said<'_>> {
        let mut all = Vec::new();
        for &rule in rules {
            for directive in self[rule].sentences() {
                if let Ok((sentence, phrase)) = read_sentence(&directive.value) {
                    all.push(Said { rule, directive, sentence, phrase });
                }
            }
        }
        all
    }

    /// The rules that a match of `rule` can `read`.
    fn read_within(&self, rule: RuleId) -> Vec<RuleId> {
        let said = self.said_by(&self.taken_by([&Expr::Rule(rule)]));
        said.iter().filter_map(|said| self.find(said.read_rule()?)).collect()
    }

    /// The same, and those that they read in turn.
    pub(crate) fn read_from(&self, rule: RuleId) -> Vec<RuleId> {
        let (mut found, mut pending) = (Vec::new(), self.read_within(rule));
        while let Some(read) = pending.pop() {
            if !found.contains(&read) && found.len() <= MOST_NAMES {
                found.push(read);
                pending.extend(self.read_within(read));
            }
        }
        found
    }

    pub(crate) fn name_errors(&self, all: &[Said<'_>]) -> Vec<Error> {
        let set = all.iter().filter(|said| said.begins(&["set"]));
        let flags: BTreeSet<&str> = set.flat_map(|said| &said.sentence.flags).copied().collect();
        let tested: BTreeSet<&str> = all
            .iter()
            .flat_map(|said| said.sentence.names_in_condition().chain(said.flag_of_step()))
            .collect();
        let read: BTreeSet<&str> = all.iter().filter_map(Said::read_rule).collect();
        let counts = [flags.len(), tested.difference(&flags).count(), read.len()];
        if let Some(first) = all.first().filter(|_| counts.iter().any(|count| *count > MOST_NAMES))
        {
            return vec![first.directive.error(format!(
                "a format can have {MOST_NAMES} flags, test for {MOST_NAMES} rules and read {MOST_NAMES}; put meanings on the rules themselves"
            ))];
        }
        let verbs: BTreeSet<String> =
            all.iter().map(|said| said.sentence.words.join(" ")).collect();
        let fault = |said: &Said<'_>| {
            (self.flag_fault(said, &flags, &tested))
                .or_else(|| self.rule_fault(said, &flags))
                .or_else(|| lone_fault(said, &verbs))
        };
        all.iter().filter_map(|said| Some(said.directive.error(fault(said)?))).collect()
    }

    fn flag_fault(
        &self,
        said: &Said<'_>,
        flags: &BTreeSet<&str>,
        tested: &BTreeSet<&str>,
    ) -> Option<String> {
        for flag in said.sentence.flags.iter().copied().chain(said.flag_of_step()) {
            if [FAILED, SAME_NAME, RECENT].contains(&flag) {
                return Some(format!("cilog keeps `{flag}` itself; give the flag another name"));
            } else if !flags.contains(flag) {
                let advice = advice(
                    flag,
                    flags.iter().copied(),
                    &format!("put `/// means: set {flag}` above a rule"),
                );
                return Some(format!("no rule sets the flag `{flag}`{advice}"));
            } else if said.begins(&["set"]) && !tested.contains(flag) {
                let advice = advice(
                    flag,
                    tested.iter().copied(),
                    &format!("add `if {flag}` to a meaning, or remove it"),
                );
                return Some(format!("nothing tests the flag `{flag}`{advice}"));
            }
        }
        None
    }

    fn rule_fault(&self, said: &Said<'_>, flags: &BTreeSet<&str>) -> Option<String> {
        let owner = &self[said.rule].name;
        if let Some(name) = said.read_rule() {
            let Some(read) = self.find(name) else {
                return Some(format!(
                    "there is no rule `{name}` to read{}",
                    self.advice(name, "add that rule")
                ));
            };
            if self.read_from(read).contains(&read) {
                return Some(format!(
                    "rule `{name}` reads itself and would never end; read another rule"
                ));
            }
        }
        said.sentence.rules_in_text().chain(said.sentence.names_in_condition()).next()?;
        let rules = if said.directive.key == "finally" {
            BTreeSet::new()
        } else {
            self.taken_by([&Expr::Rule(said.rule)])
        };
        let inside: BTreeSet<&str> = rules.iter().map(|rule| self[*rule].name.as_str()).collect();
        if let Some(name) = said.sentence.rules_in_text().find(|name| !inside.contains(name)) {
            let advice =
                advice(name, inside.iter().copied(), "name a rule that is, outside any `&` or `!`");
            return Some(format!("`{{{name}}}` is no rule inside rule `{owner}`{advice}"));
        }
        if said.sentence.names_in_condition().any(|name| name == FAILED)
            && inside.contains(FAILED)
            && owner != FAILED
        {
            return Some(format!(
                "`{FAILED}` asks whether the job has failed, and not whether the rule of that name has matched; rename that rule"
            ));
        }
        for name in
            said.sentence.names_in_condition().filter(|name| ![FAILED, SAME_NAME].contains(name))
        {
            match (flags.contains(name), inside.contains(name)) {
                (true, true) => {
                    return Some(format!(
                        "`{name}` is both a flag and a rule inside rule `{owner}`; rename the flag"
                    ));
                }
                (false, false) => {
                    let known = flags.iter().chain(&inside).copied().chain([FAILED, SAME_NAME]);
                    let advice =
                        advice(name, known, &format!("put `/// means: set {name}` above a rule"));
                    return Some(format!(
                        "`{name}` is neither a flag nor a rule inside rule `{owner}`{advice}"
                    ));
                }
                _ => {}
            }
        }
        None
    }
}

/// Some meanings do nothing without another, or at the log's end.
fn lone_fault(said: &Said<'_>, verbs: &BTreeSet<String>) -> Option<String> {
    let words = said.sentence.words.join(" ");
    let reads_own_text =
        said.phrase.takes_text && said.sentence.text.is_none() && !said.begins(&["step"]);
    if said.directive.key == "finally"
        && (reads_own_text || ["only", "hold"].contains(&words.as_str()))
    {
        return Some(format!(
            "at the log's end there is no text for `{words}`; give it one in quotes, or write `means:`"
        ));
    }
    let (needed, what) = match words.as_str() {
        "hold" => ("confirm", "the line that shows it to be real"),
        "confirm" | "retract" => ("hold", "the line that is in doubt"),
        "passed so far" => ("log end", "a line that shows the log to be whole"),
        _ => return None,
    };
    (!verbs.contains(needed)).then(|| {
        format!("`{words}` does nothing without `{needed}`; put `/// means: {needed}` above {what}")
    })
}
