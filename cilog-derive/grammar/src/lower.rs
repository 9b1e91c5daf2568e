//! Turns pest's syntax tree into [`Expr`].

use std::collections::HashMap;

use pest_meta::ast::{self, RuleType};

use crate::expr::is_skipped;
use crate::load::Definition;
use crate::rewrite::rewritten_lists;
use crate::{CharSet, Error, Expr, Mode, Rule, RuleId, Stack};

const ASCII_RULES: [(&str, &[(char, char)]); 11] = [
    ("ANY", &[('\0', char::MAX)]),
    ("ASCII", &[('\0', '\x7f')]),
    ("ASCII_ALPHA", &[('A', 'Z'), ('a', 'z')]),
    ("ASCII_ALPHA_LOWER", &[('a', 'z')]),
    ("ASCII_ALPHA_UPPER", &[('A', 'Z')]),
    ("ASCII_ALPHANUMERIC", &[('0', '9'), ('A', 'Z'), ('a', 'z')]),
    ("ASCII_BIN_DIGIT", &[('0', '1')]),
    ("ASCII_DIGIT", &[('0', '9')]),
    ("ASCII_HEX_DIGIT", &[('0', '9'), ('A', 'F'), ('a', 'f')]),
    ("ASCII_NONZERO_DIGIT", &[('1', '9')]),
    ("ASCII_OCT_DIGIT", &[('0', '7')]),
];

/// A repeat that skips whitespace is spelled out to at most this many expressions.
const MOST_UNROLLED: u64 = 100_000;

pub(crate) fn builtin_names<'a>() -> impl Iterator<Item = &'a str> {
    ASCII_RULES.iter().map(|(name, _)| *name).chain(["SOI", "EOI", "NEWLINE"])
}

pub(crate) struct Lowering<'g> {
    ids: HashMap<&'g str, RuleId>,
    unicode: HashMap<String, CharSet>,
    /// Whether `~` can skip whitespace in the current rule.
    skips: bool,
}

impl<'g> Lowering<'g> {
    /// The rules, and what a `~` skips.
    pub(crate) fn run(
        parsed: &'g [ast::Rule],
        definitions: Vec<Definition<'_>>,
    ) -> Result<(Vec<Rule>, Option<Expr>), Vec<Error>> {
        let ids = parsed.iter().enumerate().map(|(i, it)| (it.name.as_str(), RuleId(i))).collect();
        let mut lowering = Self { ids, unicode: HashMap::new(), skips: false };
        let (skip, lists) = (lowering.skip(), rewritten_lists(parsed));
        let (mut rules, mut errors) = (Vec::new(), Vec::new());
        for (rule, Definition { name, place, examples, directives, tags, .. }) in
            parsed.iter().zip(definitions)
        {
            let mode = mode(rule.ty);
            let atomic = matches!(mode, Mode::Atomic | Mode::Compound) || is_skipped(name);
            lowering.skips = skip.is_some() && !atomic;
            match lowering.expr(lists.get(name).unwrap_or(&rule.expr)) {
                Ok(expr) => rules.push(Rule {
                    name: name.to_owned(),
                    mode,
                    expr,
                    place,
                    examples,
                    directives,
                    tags,
                }),
                Err(reason) => errors.push(Error::at(&place, format!("rule `{name}` {reason}"))),
            }
        }
        if errors.is_empty() { Ok((rules, skip)) } else { Err(errors) }
    }

    fn skip(&self) -> Option<Expr> {
        let call = |name| self.ids.get(name).copied().map(Expr::Rule);
        match (call("WHITESPACE").map(|it| it.repeat(0, None)), call("COMMENT")) {
            (Some(blanks), Some(comment)) => {
                let comments = Expr::Seq(vec![comment, blanks.clone()]).repeat(0, None);
                Some(Expr::Seq(vec![blanks, comments]))
            }
            (blanks, comment) => blanks.or(comment.map(|it| it.repeat(0, None))),
        }
    }

    fn expr(&mut self, expr: &ast::Expr) -> Result<Expr, &'static str> {
        use ast::Expr as Pest;
        Ok(match expr {
            Pest::Str(text) => Expr::Literal(text.clone()),
            Pest::Insens(text) => Expr::Insensitive(text.clone()),
            Pest::Range(from, to) => {
                Expr::Class(CharSet::from_ranges(from.chars().zip(to.chars())))
            }
            Pest::Ident(name) => self.call(name)?,
            Pest::PosPred(inner) => Expr::Ahead(Box::new(self.expr(inner)?)),
            Pest::NegPred(inner) => Expr::Not(Box::new(self.expr(inner)?)),
            Pest::Seq(..) => {
                let items = sequence_items(expr).into_iter().map(|it| self.expr(it));
                let items = items.collect::<Result<_, _>>()?;
                self.sequence(items)
            }
            Pest::Choice(first, second) => {
                let both = [self.expr(first)?, self.expr(second)?].map(|it| match it {
                    Expr::Choice(inner) => inner,
                    other => vec![other],
                });
                Expr::Choice(both.into_iter().flatten().collect())
            }
            Pest::Opt(inner) => self.expr(inner)?.repeat(0, Some(1)),
            Pest::Rep(inner) => self.repeat(inner, 0, None)?,
            Pest::RepOnce(inner) => self.repeat(inner, 1, None)?,
            Pest::RepExact(inner, count) => self.repeat(inner, *count, Some(*count))?,
            Pest::RepMin(inner, min) => self.repeat(inner, *min, None)?,
            Pest::RepMax(inner, max) => self.repeat(inner, 0, Some(*max))?,
            Pest::RepMinMax(inner, min, max) => self.repeat(inner, *min.min(max), Some(*max))?,
            Pest::Push(inner) => Expr::Push(Box::new(self.expr(inner)?)),
            Pest::PeekSlice(start, end) => Expr::Stack(Stack::Slice(*start, *end)),
            _ => return Err(EXTRAS),
        })
    }

    fn call(&mut self, name: &str) -> Result<Expr, &'static str> {
        if let Some(id) = self.ids.get(name) {
            return Ok(Expr::Rule(*id));
        }
        if let Some((_, ranges)) = ASCII_RULES.iter().find(|(builtin, _)| *builtin == name) {
            return Ok(Expr::Class(CharSet::from_ranges(ranges.iter().copied())));
        }
        match name {
            "SOI" => Ok(Expr::Start),
            "EOI" => Ok(Expr::End),
            "NEWLINE" => {
                Ok(Expr::Choice(["\n", "\r\n", "\r"].map(|it| Expr::Literal(it.into())).into()))
            }
            "PEEK" => Ok(Expr::Stack(Stack::Peek)),
            "POP" => Ok(Expr::Stack(Stack::Pop)),
            "DROP" => Ok(Expr::Stack(Stack::Drop)),
            "PEEK_ALL" => Ok(Expr::Stack(Stack::PeekAll)),
            "POP_ALL" => Ok(Expr::Stack(Stack::PopAll)),
            _ => {
                let has = pest::unicode::by_name(name)
                    .ok_or("uses a built-in rule that cilog does not know")?;
                let members =
                    || CharSet::from_ranges(('\0'..=char::MAX).filter(|c| has(*c)).map(|c| (c, c)));
                Ok(Expr::Class(self.unicode.entry(name.to_owned()).or_insert_with(members).clone()))
            }
        }
    }

    fn sequence(&self, items: Vec<Expr>) -> Expr {
        let mut joined = Vec::new();
        for item in items {
            if self.skips && !joined.is_empty() {
                joined.push(Expr::Skip);
            }
            joined.push(item);
        }
        Expr::Seq(joined)
    }

    /// Where whitespace is skipped, a repeat means exactly what pest unrolls it to.
    fn repeat(
        &mut self,
        inner: &ast::Expr,
        min: u32,
        max: Option<u32>,
    ) -> Result<Expr, &'static str> {
        let inner = self.expr(inner)?;
        if !self.skips {
            return Ok(inner.repeat(min, max));
        }
        let mut size = 0;
        inner.walk(&mut |_| size += 1);
        if size * u64::from(max.unwrap_or(min) + 2) > MOST_UNROLLED {
            return Err(
                "has repeats that are too large to spell out with their `WHITESPACE`; make the rule atomic with `@`",
            );
        }
        let mut items = vec![inner.clone(); min as usize];
        match max {
            Some(max) => items.extend((min..max).map(|_| inner.clone().repeat(0, Some(1)))),
            None => {
                let more = Expr::Seq(vec![Expr::Skip, inner.clone()]).repeat(0, None);
                items.push(Expr::Seq(vec![inner, more]).repeat(0, Some(1)));
            }
        }
        Ok(self.sequence(items))
    }
}

pub(crate) const EXTRAS: &str =
    "uses pest's `grammar-extras`, which cilog does not compile; remove the tag or `PUSH_LITERAL`";

fn mode(ty: RuleType) -> Mode {
    match ty {
        RuleType::Normal => Mode::Normal,
        RuleType::Silent => Mode::Silent,
        RuleType::Atomic => Mode::Atomic,
        RuleType::CompoundAtomic => Mode::Compound,
        RuleType::NonAtomic => Mode::NonAtomic,
    }
}

fn sequence_items(expr: &ast::Expr) -> Vec<&ast::Expr> {
    match expr {
        ast::Expr::Seq(first, second) => [sequence_items(first), sequence_items(second)].concat(),
        other => vec![other],
    }
}
