//! Builds pest's syntax tree from the pairs of its reader.
//!
//! pest has a function for this, but it also validates. That takes gigabytes for a choice of 5,000 alternatives, and
//! for ever for 40 rules that each call the next twice. `validate.rs` finds the same faults.

use pest::iterators::Pair;
use pest_meta::ast::{Expr, Rule, RuleType};
use pest_meta::parser::Rule as Meta;

use crate::limits::MOST_ROUNDS;

/// What is wrong with a rule, in words that can follow its name.
type Fault = String;

pub(crate) fn rule(definition: Pair<'_, Meta>) -> Result<Rule, Fault> {
    let mut rule =
        Rule { name: String::new(), ty: RuleType::Normal, expr: Expr::Str(String::new()) };
    for pair in definition.into_inner() {
        match pair.as_rule() {
            Meta::identifier => rule.name = pair.as_str().to_owned(),
            Meta::silent_modifier => rule.ty = RuleType::Silent,
            Meta::atomic_modifier => rule.ty = RuleType::Atomic,
            Meta::compound_atomic_modifier => rule.ty = RuleType::CompoundAtomic,
            Meta::non_atomic_modifier => rule.ty = RuleType::NonAtomic,
            Meta::expression => rule.expr = expression(pair)?,
            _ => {}
        }
    }
    Ok(rule)
}

/// `~` binds tighter than `|`.
fn expression(pair: Pair<'_, Meta>) -> Result<Expr, Fault> {
    let mut alternatives: Vec<Vec<Expr>> = vec![Vec::new()];
    for part in pair.into_inner() {
        match (part.as_rule(), alternatives.last_mut()) {
            (Meta::term, Some(items)) => items.push(term(part)?),
            (Meta::choice_operator, _) => alternatives.push(Vec::new()),
            _ => {}
        }
    }
    let sequence =
        |items: Vec<Expr>| items.into_iter().reduce(|a, b| Expr::Seq(a.into(), b.into()));
    Ok(choice(alternatives.into_iter().filter_map(sequence).collect()))
}

/// A long choice is split in halves, so that no walk over the tree goes deep.
fn choice(mut alternatives: Vec<Expr>) -> Expr {
    if alternatives.len() > 64 {
        let later = alternatives.split_off(alternatives.len() / 2);
        return Expr::Choice(choice(alternatives).into(), choice(later).into());
    }
    let all = alternatives.into_iter().reduce(|a, b| Expr::Choice(a.into(), b.into()));
    all.unwrap_or(Expr::Str(String::new()))
}

/// `?`, `*` and counts bind tighter than `&` and `!`.
fn term(pair: Pair<'_, Meta>) -> Result<Expr, Fault> {
    let mut lookaheads: Vec<fn(Box<Expr>) -> Expr> = Vec::new();
    let mut expr = Expr::Str(String::new());
    for part in pair.into_inner() {
        expr = match part.as_rule() {
            Meta::positive_predicate_operator => {
                lookaheads.push(Expr::PosPred);
                continue;
            }
            Meta::negative_predicate_operator => {
                lookaheads.push(Expr::NegPred);
                continue;
            }
            Meta::expression => expression(part)?,
            Meta::identifier => Expr::Ident(part.as_str().to_owned()),
            Meta::string => Expr::Str(texts(part).concat()),
            Meta::insensitive_string => Expr::Insens(texts(part).concat()),
            Meta::range => {
                let mut ends = texts(part).into_iter();
                Expr::Range(ends.next().unwrap_or_default(), ends.next().unwrap_or_default())
            }
            Meta::_push => {
                match part.into_inner().find(|inner| inner.as_rule() == Meta::expression) {
                    Some(pushed) => Expr::Push(expression(pushed)?.into()),
                    None => expr,
                }
            }
            Meta::_push_literal => return Err(crate::lower::EXTRAS.to_owned()),
            Meta::peek_slice => peek_slice(part)?,
            Meta::optional_operator => Expr::Opt(expr.into()),
            Meta::repeat_operator => Expr::Rep(expr.into()),
            Meta::repeat_once_operator => Expr::RepOnce(expr.into()),
            Meta::repeat_exact | Meta::repeat_min | Meta::repeat_max | Meta::repeat_min_max => {
                counted(expr, part)?
            }
            _ => expr,
        };
    }
    Ok(lookaheads.into_iter().rfold(expr, |inner, lookahead| lookahead(inner.into())))
}

fn counted(round: Expr, pair: Pair<'_, Meta>) -> Result<Expr, Fault> {
    let (kind, round) = (pair.as_rule(), Box::new(round));
    let mut counts = Vec::new();
    for number in pair.into_inner().filter(|inner| inner.as_rule() == Meta::number) {
        let count = number.as_str().parse().ok().filter(|count| *count <= MOST_ROUNDS);
        counts
            .push(count.ok_or(format!(
                "has a count above the limit of {MOST_ROUNDS}; write `*` or `+`"
            ))?);
    }
    match (kind, &counts[..]) {
        (Meta::repeat_min, &[min]) => Ok(Expr::RepMin(round, min)),
        (Meta::repeat_exact, &[count @ (1..)]) => Ok(Expr::RepExact(round, count)),
        (Meta::repeat_max, &[max @ (1..)]) => Ok(Expr::RepMax(round, max)),
        (_, &[min, max @ (1..)]) => Ok(Expr::RepMinMax(round, min, max)),
        _ => Err("repeats something 0 times; raise the count, or remove that part".to_owned()),
    }
}

fn peek_slice(pair: Pair<'_, Meta>) -> Result<Expr, Fault> {
    let (mut start, mut end, mut is_past_dots) = (0, None, false);
    for part in pair.into_inner() {
        is_past_dots |= part.as_rule() == Meta::range_operator;
        if part.as_rule() == Meta::integer {
            let index = part
                .as_str()
                .parse()
                .map_err(|_| "has an index of `PEEK` that is too large; lower it")?;
            if is_past_dots { end = Some(index) } else { start = index }
        }
    }
    Ok(Expr::PeekSlice(start, end))
}

/// The strings and characters in a pair, without their quotes and escapes.
fn texts(pair: Pair<'_, Meta>) -> Vec<String> {
    let is_text =
        |inner: &Pair<'_, Meta>| matches!(inner.as_rule(), Meta::inner_str | Meta::inner_chr);
    pair.into_inner().flatten().filter(is_text).map(|text| unescaped(text.as_str())).collect()
}

/// The reader has let only well-formed escapes through.
fn unescaped(mut rest: &str) -> String {
    let character = |digits: &str| u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (escaped, length) = match escape.as_bytes() {
            [b'n', ..] => (Some('\n'), 1),
            [b'r', ..] => (Some('\r'), 1),
            [b't', ..] => (Some('\t'), 1),
            [b'0', ..] => (Some('\0'), 1),
            [b'x', _, _, ..] => (character(&escape[1..3]), 3),
            [b'u', ..] => {
                escape.find('}').map_or((None, 1), |end| (character(&escape[2..end]), end + 1))
            }
            [other, ..] => (Some(char::from(*other)), 1),
            [] => (None, 0),
        };
        text.extend(escaped);
        rest = &escape[length..];
    }
    text + rest
}
