//! The clues that a line's first bytes give.

use crate::clues::VARIANTS;
use crate::{ByteSet, CharSet, Clue, Expr, Grammar, PREFIX_BYTES};

/// Each way to begin with this many bytes is a clue of its own. The later bytes are told less exactly.
const EXACT: usize = 4;

struct StartSearch {
    clues: Vec<Clue>,
    /// How many more steps it may take.
    fuel: u32,
    most_share: f64,
}

impl Grammar {
    /// Each way in which a match can begin, unless one lets through more than this share of all printable starts.
    pub(crate) fn start_clues(&self, expr: &Expr, most_share: f64) -> Option<Vec<Clue>> {
        let mut search = StartSearch { clues: Vec::new(), fuel: 5_000, most_share };
        self.starts(vec![expr.clone()], Vec::new(), &mut search).then_some(search.clues)
    }

    /// Adds each way that `rest`, last item first, goes on after `sets`. False if one is too vague to help.
    fn starts(
        &self,
        mut rest: Vec<Expr>,
        mut sets: Vec<ByteSet>,
        search: &mut StartSearch,
    ) -> bool {
        let blanks = CharSet::of(" \t");
        while sets.len() < EXACT
            && let Some(next) = rest.pop()
        {
            search.fuel = search.fuel.saturating_sub(1);
            let mut branch = |items: &[Expr]| {
                let rest = rest.iter().chain(items.iter().rev()).cloned().collect();
                search.fuel > 0 && self.starts(rest, sets.clone(), search)
            };
            match next {
                Expr::Literal(text) if !text.is_ascii() => {
                    let text =
                        if sets.is_empty() { text.trim_start_matches([' ', '\t']) } else { &text };
                    sets.extend(text.bytes().map(|byte| ByteSet::from_iter([byte])));
                }
                Expr::Literal(text) => rest.extend(
                    text.chars().rev().map(|c| Expr::Class(CharSet::from_ranges([(c, c)]))),
                ),
                Expr::Insensitive(text) => rest.extend(
                    text.chars()
                        .rev()
                        .filter_map(|c| Expr::Insensitive(c.into()).as_class())
                        .map(Expr::Class),
                ),
                Expr::Class(set) if sets.is_empty() && set.is_within(&blanks) => {}
                Expr::Class(set) if sets.is_empty() && set.meets(&blanks) => return false,
                Expr::Class(set) if set.is_ascii() => sets.push(set.bytes()),
                Expr::Class(set) if set.chars().nth(VARIANTS).is_none() => {
                    return set.chars().all(|c| branch(&[Expr::Literal(c.into())]));
                }
                Expr::Class(set) => {
                    sets.push(set.bytes());
                    rest.clear();
                }
                Expr::Rule(id) => rest.push(self.simplified(id).clone()),
                Expr::Seq(items) => rest.extend(items.into_iter().rev()),
                Expr::Choice(items) => return items.into_iter().all(|item| branch(&[item])),
                Expr::Repeat { max: Some(0), .. } => {}
                Expr::Repeat { expr, .. }
                    if sets.is_empty()
                        && expr.as_class().is_some_and(|it| it.is_within(&blanks)) => {}
                Expr::Repeat { expr, min, max, .. } => {
                    let again =
                        (*expr).clone().repeat(min.saturating_sub(1), max.map(|max| max - 1));
                    return (min > 0 || branch(&[])) && branch(&[*expr, again]);
                }
                Expr::Push(expr) => rest.push(*expr),
                Expr::Skip | Expr::Stack(_) => rest.clear(),
                Expr::Start | Expr::End | Expr::Ahead(_) | Expr::Not(_) => {}
            }
        }
        // The share of all printable starts that it lets through.
        let share: f64 =
            sets.iter().take(EXACT).map(|set| f64::from(set.count().min(96)) / 96.0).product();
        rest.reverse();
        sets.extend(self.opening(&Expr::Seq(rest)));
        sets.truncate(PREFIX_BYTES);
        while sets.pop_if(|set| set.count() > 200).is_some() {}
        search.clues.push(Clue::Start(sets));
        share < search.most_share
    }
}
