//! A format's meanings, with every name resolved to a number. `cilog-grammar` has checked them.

use cilog_meaning::sentence::{self, FAILED, RECENT, SAME_NAME, Sentence, Which};
use cilog_meaning::{Certainty, Meaning, Side};

/// The bits among the flags that stand for the conditions which no grammar sets.
pub(crate) const HAS_FAILED: u64 = 1 << 63;
pub(crate) const HAS_SAME_NAME: u64 = 1 << 62;

#[derive(Debug, Default)]
pub(crate) struct Script {
    /// One for each marked rule.
    pub(crate) rules: Vec<RuleScript>,
    /// What takes effect at the log's end.
    pub(crate) finally: Vec<Action>,
    pub(crate) flag_count: usize,
    pub(crate) says: Says,
}

/// What a grammar says anywhere. Some defaults depend on that.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Says {
    pub(crate) output: bool,
    pub(crate) step_end: bool,
    pub(crate) levels: bool,
    pub(crate) outcome: bool,
    pub(crate) stated_outcome: bool,
    pub(crate) log_start: bool,
    pub(crate) log_end: bool,
    pub(crate) recent: bool,
    /// Whether a record can have the capture `job`.
    pub(crate) job: bool,
}

#[derive(Debug, Default)]
pub(crate) struct RuleScript {
    pub(crate) name: &'static str,
    /// `file.pest:line`
    pub(crate) place: &'static str,
    pub(crate) actions: Vec<Action>,
    /// How many of those come before the meanings of the rules inside it.
    pub(crate) early_count: usize,
    /// Its bit, if some condition tests for it.
    pub(crate) bit: u64,
    /// The bit with which the parser tries it alone, if some rule says `read` of it.
    pub(crate) entry: u64,
    /// What follows its name in `/// as:`, such as `elapsed`.
    pub(crate) unit: &'static str,
}

/// One `/// means:` line.
#[derive(Debug)]
pub(crate) struct Action {
    pub(crate) meaning: Meaning,
    pub(crate) written: &'static str,
    /// It takes effect if any of these holds, or if there is none.
    pub(crate) condition: Vec<Clause>,
    pub(crate) step: StepChoice,
    pub(crate) text: Option<Vec<Part>>,
    /// The flags that it sets or clears.
    pub(crate) flags: u64,
    /// The index of the rule that it reads.
    pub(crate) rule: usize,
}

/// Which flags it tests and which of those must hold, and the same for the rules inside the match.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Clause {
    pub(crate) tested_flags: u64,
    pub(crate) wanted_flags: u64,
    pub(crate) tested_rules: u64,
    pub(crate) wanted_rules: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StepChoice {
    Innermost,
    Level(u32),
    /// The step in which the flag of this index was set.
    OfFlag(usize),
    Recent,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Part {
    Literal(&'static str),
    /// The match of the rule of this index.
    Rule(usize),
}

/// The names of the flags and of the marked rules, by their indexes.
struct Names {
    flags: Vec<&'static str>,
    rules: Vec<&'static str>,
    /// The indexes of the rules that conditions test for, by their bits.
    tested_rules: Vec<usize>,
}

impl Script {
    pub(crate) fn read(directives: &[&[&'static str]]) -> Self {
        let mut script = Self::default();
        let mut sentences = Vec::new();
        for (index, of_rule) in directives.iter().enumerate() {
            let mut rule = RuleScript::default();
            for directive in *of_rule {
                match directive.split_once(' ').unwrap_or_default() {
                    ("rule", name) => rule.name = name,
                    ("place", place) => rule.place = place,
                    ("entry", number) => {
                        rule.entry = number.parse().map_or(0, |number: u32| 1 << number)
                    }
                    ("as", words) => {
                        let (capture, unit) = words.split_once(' ').unwrap_or((words, ""));
                        rule.unit = unit;
                        script.says.job |= capture == "job";
                    }
                    (key @ ("means" | "finally"), written) => {
                        let owner = (key == "means").then_some(index);
                        sentences.extend(
                            Sentence::read(written).map(|sentence| (owner, written, sentence)),
                        );
                    }
                    _ => {}
                }
            }
            script.rules.push(rule);
        }

        let set = sentences.iter().filter(|(.., sentence)| sentence.words.first() == Some(&"set"));
        let mut flags: Vec<&str> =
            set.flat_map(|(.., sentence)| &sentence.flags).copied().collect();
        flags.sort_unstable();
        flags.dedup();
        let rules = script.rules.iter().map(|rule| rule.name).collect();
        let mut names = Names { flags, rules, tested_rules: Vec::new() };
        for (owner, written, sentence) in sentences {
            if let Some(action) = names.resolve(written, sentence) {
                script.says.note(&action);
                owner
                    .map_or(&mut script.finally, |index| &mut script.rules[index].actions)
                    .push(action);
            }
        }
        for (bit, index) in names.tested_rules.iter().enumerate() {
            script.rules[*index].bit = 1 << bit;
        }
        for rule in &mut script.rules {
            let is_early = |action: &&Action| {
                !matches!(action.meaning, Meaning::StepEnd | Meaning::OutputOtherwise)
            };
            rule.early_count = rule.actions.iter().take_while(is_early).count();
        }
        Self { flag_count: names.flags.len(), ..script }
    }
}

impl Says {
    fn note(&mut self, action: &Action) {
        self.recent |= action.step == StepChoice::Recent;
        match action.meaning {
            Meaning::Output | Meaning::OutputOtherwise => self.output = true,
            Meaning::StepStart => self.levels |= action.step != StepChoice::Innermost,
            Meaning::StepEnd => self.step_end = true,
            Meaning::PassedSoFar | Meaning::Outcome(_, Certainty::Inferred) => self.outcome = true,
            Meaning::Outcome(..) => (self.outcome, self.stated_outcome) = (true, true),
            Meaning::LogStart => self.log_start = true,
            Meaning::LogEnd => self.log_end = true,
            _ => {}
        }
    }
}

impl Names {
    fn flag(&self, name: &str) -> Option<usize> {
        self.flags.binary_search(&name).ok()
    }

    fn rule(&self, name: &str) -> Option<usize> {
        self.rules.iter().position(|rule| *rule == name)
    }

    fn resolve(&mut self, written: &'static str, sentence: Sentence<'static>) -> Option<Action> {
        let meaning = Meaning::read(Side::Format, sentence.words)?;
        let step = match sentence.step {
            None => StepChoice::Innermost,
            Some(Which::Level(level)) => StepChoice::Level(level),
            Some(Which::Of(RECENT)) => StepChoice::Recent,
            Some(Which::Of(flag)) => StepChoice::OfFlag(self.flag(flag)?),
        };
        let part = |part: &sentence::Part<'static>| match part {
            sentence::Part::Literal(text) => Some(Part::Literal(text)),
            sentence::Part::Rule(name) => self.rule(name).map(Part::Rule),
        };
        Some(Action {
            meaning,
            written,
            step,
            text: sentence.text.map(|parts| parts.iter().filter_map(part).collect()),
            flags: sentence
                .flags
                .iter()
                .filter_map(|flag| self.flag(flag))
                .fold(0, |bits, flag| bits | 1 << flag),
            rule: if let Meaning::Read(name) = meaning { self.rule(name)? } else { 0 },
            condition: sentence
                .condition
                .iter()
                .map(|terms| self.clause(terms))
                .collect::<Option<_>>()?,
        })
    }

    fn clause(&mut self, terms: &[sentence::Term<'_>]) -> Option<Clause> {
        let mut clause = Clause::default();
        for term in terms {
            let flag = match term.name {
                FAILED => Some(HAS_FAILED),
                SAME_NAME => Some(HAS_SAME_NAME),
                name => self.flag(name).map(|index| 1 << index),
            };
            let (bit, tested, wanted) = match flag {
                Some(bit) => (bit, &mut clause.tested_flags, &mut clause.wanted_flags),
                None => (
                    self.bit_of_rule(term.name)?,
                    &mut clause.tested_rules,
                    &mut clause.wanted_rules,
                ),
            };
            *tested |= bit;
            if term.is_wanted {
                *wanted |= bit;
            }
        }
        Some(clause)
    }

    fn bit_of_rule(&mut self, name: &str) -> Option<u64> {
        let rule = self.rule(name)?;
        if !self.tested_rules.contains(&rule) {
            self.tested_rules.push(rule);
        }
        self.tested_rules.iter().position(|tested| *tested == rule).map(|bit| 1 << bit)
    }
}
