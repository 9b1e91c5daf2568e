//! The texts that a rule can be given, or that a type converts, as automata. Each allows more than it has to, never less.

use std::sync::LazyLock;

use crate::{ByteSet, CharSet, Expr, Grammar, Source};

/// Some states of an automaton. The first is the start of the text.
pub(crate) type States = ByteSet;

/// A set of texts.
#[derive(Debug, Clone)]
pub struct Texts {
    edges: Vec<(States, CharSet, u8)>,
    ends: States,
}

/// A field type whose text has a shape.
#[derive(Debug, Clone, Copy)]
pub enum Clock {
    /// `Duration`
    Duration,
    /// `Timestamp`
    Timestamp,
    /// `TimeOfDay`
    TimeOfDay,
}

/// A rule for each [`Clock`], in its order, read as a regular expression. A test holds them against the core's readers.
const CLOCKS: &str = r#"
    duration = { seconds | number ~ (":" ~ number)+ | (number ~ WHITE_SPACE* ~ unit ~ (" " | "," | "and ")*)+ }
    timestamp = { pair{2} ~ (("-" | "/") ~ pair){2} ~ (^"t" | " ") ~ clock ~ ANY* | number | ANY* ~ name ~ ANY* ~ short_clock ~ ANY* | ANY* ~ short_clock ~ ANY* ~ name ~ ANY* }
    time_of_day = { (ANY* ~ " ")? ~ short_clock ~ fraction? ~ ((" " | ",") ~ ANY*)? }
    seconds = { ("+" | "-")? ~ (ASCII_DIGIT | "." | ",")+ ~ (^"e" ~ ("+" | "-")? ~ ASCII_DIGIT+)? }
    unit = {
        ("n" | "u" | "µ" | "μ" | "m")? ~ "s" | "m" | "h" | "d"
      | ("milli"? ~ "second" | "sec" | "min" | "minute" | "hr" | "hour" | "day") ~ "s"?
    }
    number = { ASCII_DIGIT+ ~ fraction? }
    fraction = { ("." | ",") ~ ASCII_DIGIT+ }
    clock = { pair ~ (":" ~ pair){2} }
    short_clock = { ASCII_DIGIT ~ ASCII_DIGIT? ~ (":" ~ pair){2} }
    name = { ASCII_ALPHA{3} }
    pair = { ASCII_DIGIT{2} }
"#;

const START: u8 = 0;
const PLAIN: u8 = 1;
const AFTER_LF: u8 = 2;
const AFTER_CR: u8 = 3;
const AFTER_ESC: u8 = 4;
const IN_CSI: u8 = 5;
const IN_STRING: u8 = 6;

pub(crate) fn start() -> States {
    States::from_iter([START])
}

/// Whether an escape has begun in all of these states.
pub(crate) fn is_in_escape(states: States) -> bool {
    states.without(States::from_iter([AFTER_ESC, IN_CSI, IN_STRING])) == States::default()
}

impl Texts {
    /// Every text.
    pub fn any() -> Self {
        let all = States::from_iter([START, PLAIN]);
        Self { edges: vec![(all, CharSet::any(), PLAIN)], ends: all }
    }

    /// What a format's record can be.
    pub fn records(spans_lines: bool, keeps_escapes: bool) -> Self {
        let barred = CharSet::of(if spans_lines { "" } else { "\n" });
        Self::cleaned(&barred, keeps_escapes, States::from_iter([AFTER_CR]).complement())
    }

    /// What a tool is tried on: whole lines.
    pub fn output() -> Self {
        Self::cleaned(&CharSet::default(), false, States::from_iter([AFTER_LF]))
    }

    fn cleaned(barred: &CharSet, keeps_escapes: bool, ends: States) -> Self {
        let range = |from, to| CharSet::from_ranges([(from, to)]);
        // For each state, the characters that end an escape there, and those that go on with one.
        let escapes = |state| match state {
            _ if keeps_escapes => (CharSet::default(), Vec::new()),
            AFTER_ESC => (
                CharSet::of("78DEM=>c"),
                vec![(CharSet::of("["), IN_CSI), (CharSet::of("]_P"), IN_STRING)],
            ),
            IN_CSI => (range('@', '~'), vec![(range(' ', '?'), IN_CSI)]),
            IN_STRING => (CharSet::of("\x07"), vec![(CharSet::any(), IN_STRING)]),
            _ => (CharSet::default(), Vec::new()),
        };
        let mut edges = Vec::new();
        for state in START..=IN_STRING {
            let (ending, going_on) = escapes(state);
            let mut left = CharSet::any().without(barred).without(&ending);
            let always = [("\n", AFTER_LF), ("\r", AFTER_CR), ("\x1b", AFTER_ESC)];
            let always = always.map(|(text, to)| (CharSet::of(text), to));
            for (chars, to) in always.into_iter().chain(going_on).chain([(CharSet::any(), PLAIN)]) {
                edges.push((States::from_iter([state]), chars.shared(&left), to));
                left = left.without(&chars);
            }
        }
        Self { edges, ends }
    }

    /// What converts to a type.
    pub fn of(clock: Clock) -> &'static Self {
        static ALL: LazyLock<Vec<Texts>> = LazyLock::new(|| {
            // Looking up a Unicode class takes longer than all the rest.
            let clocks = CLOCKS.replace(
                "WHITE_SPACE",
                r#"('\t'..' ' | '\u{85}'..'\u{a0}' | '\u{1680}'..'\u{3000}')"#,
            );
            let grammar = Grammar::new(Source::inline("clocks", &clocks)).expect("a valid grammar");
            let of = |(id, _)| {
                let mut texts = Texts { edges: Vec::new(), ends: States::default() };
                texts.ends = texts.add(&grammar, &Expr::Rule(id), start());
                texts
            };
            grammar.rules().take(3).map(of).collect()
        });
        &ALL[clock as usize]
    }

    /// Adds a state for each character of `expr`, and gives those at which it ends.
    fn add(&mut self, grammar: &Grammar, expr: &Expr, from: States) -> States {
        let mut step = |from, chars| {
            let to = u8::try_from(self.edges.len() + 1).expect("few states");
            self.edges.push((from, chars, to));
            States::from_iter([to])
        };
        match expr {
            Expr::Rule(id) => self.add(grammar, grammar.simplified(*id), from),
            Expr::Seq(items) => items.iter().fold(from, |at, it| self.add(grammar, it, at)),
            Expr::Choice(items) => items
                .iter()
                .fold(States::default(), |ends, it| ends.union(self.add(grammar, it, from))),
            Expr::Repeat { expr, min, max: Some(max), .. } if min == max => {
                (0..*min).fold(from, |at, _| self.add(grammar, expr, at))
            }
            Expr::Repeat { expr, min, max, .. } => {
                let first = self.edges.len();
                let ends = self.add(grammar, expr, from);
                for (before, ..) in
                    self.edges[first..].iter_mut().filter(|it| max.is_none() && it.0.meets(from))
                {
                    *before = before.union(ends);
                }
                if *min == 0 { ends.union(from) } else { ends }
            }
            terminal => terminal.classes().into_iter().fold(from, &mut step),
        }
    }

    pub(crate) fn after(&self, states: States, chars: &CharSet) -> States {
        let taken = self.edges.iter().filter(|(from, on, _)| from.meets(states) && on.meets(chars));
        taken.map(|(.., to)| *to).collect()
    }

    pub(crate) fn may_end(&self, states: States) -> bool {
        self.ends.meets(states)
    }

    /// Whether `text` is one of them.
    pub fn has(&self, text: &str) -> bool {
        let chars = text.chars().map(|c| CharSet::from_ranges([(c, c)]));
        self.may_end(chars.fold(start(), |states, chars| self.after(states, &chars)))
    }
}
