//! A grammar as a tree, with pest's implicit steps spelled out.

use std::ops::Index;

use crate::analysis::Facts;
use crate::{CharSet, Directive, Example, Place, Source};

/// A rule's index in its grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub(crate) usize);

/// A parsing expression.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expr {
    /// `"text"`
    Literal(String),
    /// `^"text"`, which folds ASCII only.
    Insensitive(String),
    /// One character of a set.
    Class(CharSet),
    /// A call.
    Rule(RuleId),
    /// `SOI`
    Start,
    /// `EOI`
    End,
    /// The `WHITESPACE` and `COMMENT` that pest skips at a `~`, unless an atomic rule is running.
    Skip,
    /// `a ~ b`
    Seq(Vec<Expr>),
    /// `a | b`
    Choice(Vec<Expr>),
    /// `?`, `*`, `+` and counted repeats, which skip nothing between rounds. One that `is_metered` counts its work.
    #[allow(missing_docs)]
    Repeat { expr: Box<Expr>, min: u32, max: Option<u32>, is_metered: bool },
    /// `&a`
    Ahead(Box<Expr>),
    /// `!a`
    Not(Box<Expr>),
    /// `PUSH(a)`
    Push(Box<Expr>),
    /// What reads the stack, or takes from it.
    Stack(Stack),
}

/// A use of the texts that `PUSH` has kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stack {
    /// `PEEK`
    Peek,
    /// `POP`
    Pop,
    /// `DROP`
    Drop,
    /// `PEEK_ALL`, from the top down.
    PeekAll,
    /// `POP_ALL`, from the top down.
    PopAll,
    /// `PEEK[a..b]`, from the bottom up. A negative index counts from the top.
    Slice(i32, Option<i32>),
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::Seq(items) | Self::Choice(items) => items,
            Self::Repeat { expr, .. } | Self::Ahead(expr) | Self::Not(expr) | Self::Push(expr) => {
                std::slice::from_ref(expr)
            }
            _ => &[],
        }
    }

    /// Calls `visit` on this expression and all inside it, without following calls.
    pub fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Expr)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }

    /// The characters that this takes, if it is a class or a literal of one character.
    pub fn as_class(&self) -> Option<CharSet> {
        match self {
            Self::Class(set) => Some(set.clone()),
            Self::Literal(text) if text.chars().count() == 1 => Some(CharSet::of(text)),
            Self::Insensitive(text) if text.chars().count() == 1 => {
                Some(CharSet::of(&(text.to_ascii_lowercase() + &text.to_ascii_uppercase())))
            }
            _ => None,
        }
    }

    /// What each character of a literal or a class can be.
    pub(crate) fn classes(&self) -> Vec<CharSet> {
        let one = |cases: [char; 2]| CharSet::from_ranges(cases.map(|c| (c, c)));
        match self {
            Self::Literal(text) => text.chars().map(|c| one([c, c])).collect(),
            Self::Insensitive(text) => text
                .chars()
                .map(|c| one([c.to_ascii_lowercase(), c.to_ascii_uppercase()]))
                .collect(),
            Self::Class(set) => vec![set.clone()],
            _ => Vec::new(),
        }
    }

    pub(crate) fn repeat(self, min: u32, max: Option<u32>) -> Self {
        Self::Repeat { expr: Box::new(self), min, max, is_metered: false }
    }
}

/// A rule's modifier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    /// None.
    Normal,
    /// `_`
    Silent,
    /// `@`
    Atomic,
    /// `$`
    Compound,
    /// `!`
    NonAtomic,
}

/// A named expression.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Its name.
    pub name: String,
    /// Its modifier.
    pub mode: Mode,
    /// Its body, as written.
    pub expr: Expr,
    /// Where it is defined.
    pub place: Place,
    /// Its `/// example:` lines.
    pub examples: Vec<Example>,
    pub(crate) directives: Vec<Directive>,
    /// The names of its `#tag =`, which mean nothing.
    pub(crate) tags: Vec<String>,
}

impl Rule {
    /// Whether this is `WHITESPACE` or `COMMENT`, whose bodies are always atomic.
    pub fn is_skipped(&self) -> bool {
        is_skipped(&self.name)
    }

    /// Whether it comes from `<common>`.
    pub fn is_common(&self) -> bool {
        self.place.file == crate::source::COMMON_NAME
    }

    /// Whether the body skips whitespace; `None` where the caller decides.
    pub fn skips(&self) -> Option<bool> {
        match self.mode {
            _ if self.is_skipped() => Some(false),
            Mode::Atomic | Mode::Compound => Some(false),
            Mode::NonAtomic => Some(true),
            Mode::Normal | Mode::Silent => None,
        }
    }

    /// Whether pest makes a pair for this rule, given whether an `@` rule above it hides pairs.
    pub fn makes_pair(&self, hidden: bool) -> bool {
        match self.mode {
            Mode::Silent => false,
            Mode::Normal | Mode::Atomic => !hidden,
            Mode::Compound | Mode::NonAtomic => true,
        }
    }

    /// Whether pairs are hidden in the body, given whether they are for the caller.
    pub fn hides_pairs(&self, hidden: bool) -> bool {
        match self.mode {
            Mode::Atomic => true,
            Mode::Compound => false,
            _ if self.is_skipped() => true,
            Mode::NonAtomic => false,
            Mode::Normal | Mode::Silent => hidden,
        }
    }
}

pub(crate) fn is_skipped(name: &str) -> bool {
    matches!(name, "WHITESPACE" | "COMMENT")
}

/// A valid grammar.
#[derive(Debug)]
pub struct Grammar {
    pub(crate) source: Source,
    pub(crate) header: Vec<Directive>,
    pub(crate) rules: Vec<Rule>,
    /// What [`Expr::Skip`] stands for, in a grammar that skips anything.
    pub(crate) skip: Option<Expr>,
    pub(crate) facts: Facts,
}

impl Grammar {
    /// The text that this was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Every rule, in the order of the text.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.rules.iter().enumerate().map(|(index, rule)| (RuleId(index), rule))
    }

    /// The rule of this name.
    pub fn find(&self, name: &str) -> Option<RuleId> {
        self.rules.iter().position(|rule| rule.name == name).map(RuleId)
    }

    /// What [`Expr::Skip`] stands for; nothing without `WHITESPACE` or `COMMENT`.
    pub fn skip(&self) -> Option<&Expr> {
        self.skip.as_ref()
    }

    /// An expression in a few words that can follow "expected".
    pub fn describe(&self, expr: &Expr) -> String {
        match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => format!("{text:?}"),
            Expr::Class(set) => set.to_string(),
            Expr::Rule(id) => format!("`{}`", self[*id].name),
            Expr::Start => "the start of the text".to_owned(),
            Expr::End => "the end of the text".to_owned(),
            Expr::Skip => "whitespace".to_owned(),
            Expr::Seq(items) => items.first().map(|it| self.describe(it)).unwrap_or_default(),
            Expr::Choice(items) => {
                crate::or_list(&items.iter().map(|it| self.describe(it)).collect::<Vec<_>>())
            }
            Expr::Repeat { expr, .. } | Expr::Ahead(expr) | Expr::Push(expr) => self.describe(expr),
            Expr::Stack(_) => "the text on the stack".to_owned(),
            Expr::Not(expr) if **expr == Expr::Class(CharSet::any()) => self.describe(&Expr::End),
            Expr::Not(expr) => format!("anything but {}", self.describe(expr)),
        }
    }
}

impl Index<RuleId> for Grammar {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.rules[id.0]
    }
}
