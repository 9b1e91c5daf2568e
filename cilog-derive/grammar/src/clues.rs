//! What a line must hold for a rule to match there. One search for all tools' clues spares running each on every line.

use std::collections::{BTreeSet, HashMap};

use cilog_meaning::entry_bits;

use crate::{ByteSet, CharSet, Entry, Expr, Grammar, PREFIX_BYTES, RuleId};

/// The shortest literal that can be searched for anywhere in a line.
pub const CLUE_BYTES: usize = 5;
/// A shorter literal is searched for by so few bytes that a line's start is the better clue, if there is one.
const RARE_BYTES: usize = 11;
/// A start is a clue if it lets through less than this share of all printable starts. One exact byte does.
const MOST_SHARE: f64 = 0.012;
/// With a literal of this many bytes at hand, a start must be rarer: half of some logs' lines begin with `[`.
const FAIR_BYTES: usize = 8;
const MOST_SHARE_BESIDE_LITERAL: f64 = 0.000_01;
/// A set of literals stops growing here.
pub(crate) const VARIANTS: usize = 24;

/// Something that a line holds.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Clue {
    /// This text, in any case.
    Anywhere(String),
    /// After its indentation, a byte of each set.
    Start(Vec<ByteSet>),
    /// The same, on the next line.
    NextStart(Vec<ByteSet>),
    /// A colon before a digit; and whether a letter stands before it.
    Place(bool),
}

impl Clue {
    /// A prefix can come between two lines, so no literal is searched for across a line's end.
    fn of(literal: &str) -> Self {
        let mut lines = literal.split_inclusive('\n');
        let first = lines.next().unwrap_or_default();
        if first.len() >= CLUE_BYTES {
            return Self::Anywhere(first.to_owned());
        }
        let next = lines.next().unwrap_or_default().trim_start_matches([' ', '\t']).bytes();
        let cases = |byte: u8| ByteSet::from_iter([byte, byte.to_ascii_uppercase()]);
        Self::NextStart(next.take(PREFIX_BYTES).map(cases).collect())
    }
}

/// The two ends of each of a set's ranges, as the core takes a set.
pub fn range_ends(set: ByteSet) -> Vec<u8> {
    set.ranges().into_iter().flat_map(<[u8; 2]>::from).collect()
}

type Literals = BTreeSet<String>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    FirstLine,
    Match,
}

impl Grammar {
    /// Clues of which the first line of any match of `entry` has one, and the alternatives that have none.
    ///
    /// Each clue comes with the [bits](Self::bit) of the rules that it is in.
    pub fn clues<'e>(&'e self, entry: &'e Expr) -> (Vec<(Clue, u64)>, Vec<&'e Expr>) {
        let (mut clues, mut clueless) = (Vec::<(Clue, u64)>::new(), Vec::new());
        let mut indexes = HashMap::new();
        let mut pending = vec![(entry, 0)];
        while let Some((expr, mut bits)) = pending.pop() {
            if let Expr::Rule(id) = expr {
                bits |= self.bit(*id);
            }
            let found = match expr {
                Expr::Choice(alternatives) => {
                    pending.extend(alternatives.iter().map(|it| (it, bits)));
                    continue;
                }
                Expr::Rule(id)
                    if matches!(self[*id].expr, Expr::Choice(_) | Expr::Rule(_))
                        && !self.counts_calls(*id) =>
                {
                    pending.push((&self[*id].expr, bits));
                    continue;
                }
                _ => self.clues_of(&self.simplify(expr)),
            };
            clueless.extend(found.is_none().then_some(expr));
            for clue in found.into_iter().flatten() {
                let index = *indexes.entry(clue.clone()).or_insert(clues.len());
                match clues.get_mut(index) {
                    Some((_, known)) => *known |= bits,
                    None => clues.push((clue, bits)),
                }
            }
        }
        (clues, clueless)
    }

    /// The clues of some entries, each with the bits of those that have it.
    pub fn clues_of_entries(&self, entries: &[Entry]) -> Vec<(Clue, u64)> {
        let mut all = Vec::new();
        for entry in entries {
            let clues = if entry.is_searched() {
                self.clues(&entry.expr).0.into_iter().map(|(clue, _)| clue).collect()
            } else if entry.bit == entry_bits::WRAPPERS {
                // A prefix such as `oven: ` has no rare start, but most lines still lack it.
                self.start_clues(&entry.expr, f64::INFINITY)
                    .unwrap_or(vec![Clue::Start(Vec::new())])
            } else if entry.bit == entry_bits::SECRETS {
                self.literal_clues(&entry.expr)
            } else {
                Vec::new()
            };
            let is_likely = entry.rule.is_some_and(|rule| self.is_likely_wrapper(rule));
            let bit = if is_likely { entry_bits::LIKELY_WRAPPERS } else { entry.bit };
            all.extend(clues.into_iter().map(|clue| (clue, bit)));
        }
        all
    }

    /// Whether a rule has wrappers, and each says `wrapper likely`.
    fn is_likely_wrapper(&self, rule: RuleId) -> bool {
        let inside = self.taken_by([&Expr::Rule(rule)]);
        let mut wrappers = inside.iter().filter(|id| self[**id].means("wrapper")).peekable();
        wrappers.peek().is_some() && wrappers.all(|id| self[*id].means("wrapper likely"))
    }

    /// Literals, however short, of which any match has one. An alternative without any gives a clue that every line has.
    fn literal_clues(&self, expr: &Expr) -> Vec<Clue> {
        match self.required(&self.simplify(expr), Reach::Match) {
            literals if literals.is_empty() => vec![Clue::Start(Vec::new())],
            literals => literals.into_iter().map(Clue::Anywhere).collect(),
        }
    }

    /// A bit that stands for a rule, the same in every grammar that has it.
    pub fn bit(&self, rule: RuleId) -> u64 {
        1 << self[rule]
            .name
            .bytes()
            .fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % entry_bits::SEARCHED_COUNT)
    }

    fn clues_of(&self, expr: &Expr) -> Option<Vec<Clue>> {
        let literals = self.required(expr, Reach::FirstLine);
        let anywhere = || literals.iter().map(|it| Clue::of(it)).collect();
        let is_rare = |literal: &String| {
            literal.len() >= RARE_BYTES && literal.chars().collect::<BTreeSet<_>>().len() > 3
        };
        let most_share =
            if shortest(&literals) >= FAIR_BYTES { MOST_SHARE_BESIDE_LITERAL } else { MOST_SHARE };
        if !literals.is_empty() && literals.iter().all(is_rare) {
            Some(anywhere())
        } else if let Some(starts) = self.start_clues(expr, most_share) {
            Some(starts)
        } else if shortest(&literals) >= CLUE_BYTES {
            Some(anywhere())
        } else if let Some(is_behind_letter) = self.place(expr) {
            Some(vec![Clue::Place(is_behind_letter)])
        } else {
            let start = self.common_start(expr, &mut HashMap::new());
            let first_line = start.lines().next().filter(|line| line.len() >= CLUE_BYTES)?;
            Some(vec![Clue::Anywhere(first_line.to_owned())])
        }
    }

    /// The text that every match begins with, in lower case. Unlike [`Self::required`], this follows rules that branch again and again.
    fn common_start(&self, expr: &Expr, known: &mut HashMap<RuleId, String>) -> String {
        match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => text.to_ascii_lowercase(),
            Expr::Seq(items) => {
                items.first().map(|first| self.common_start(first, known)).unwrap_or_default()
            }
            Expr::Choice(alternatives) => {
                let shared = |a: String, b: String| {
                    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
                };
                let starts =
                    alternatives.iter().map(|alternative| self.common_start(alternative, known));
                starts.reduce(shared).unwrap_or_default()
            }
            Expr::Rule(id) => {
                // A rule cannot begin with itself, so this ends.
                if !known.contains_key(id) {
                    let start = self.common_start(&self[*id].expr, known);
                    known.insert(*id, start);
                }
                known[id].clone()
            }
            _ => String::new(),
        }
    }

    /// Whether the first line of any match has a colon before a digit, and if so whether a letter stands before that.
    fn place(&self, expr: &Expr) -> Option<bool> {
        let mut items = Vec::new();
        self.flatten(expr, &mut items);
        let first_line = items.iter().take_while(|item| !self.may_end_line(item)).count();
        let letters = CharSet::from_ranges([('A', 'Z'), ('a', 'z')]);
        let ends_in_letter = |item: &Expr| match item {
            Expr::Literal(text) => text.ends_with(|c| letters.contains(c)),
            Expr::Repeat { expr, min: 1.., .. } => {
                expr.as_class().is_some_and(|it| it.is_within(&letters))
            }
            other => other.as_class().is_some_and(|it| it.is_within(&letters)),
        };
        let is_number = |item: &&Expr| {
            !self.is_nullable(item) && self.first_bytes(item).iter().all(|it| it.is_ascii_digit())
        };
        let at = |index: usize| match items[index] {
            Expr::Ahead(inner) => self.place(inner),
            Expr::Literal(text) if items.get(index + 1).is_some_and(is_number) => {
                match text.strip_suffix(':')? {
                    "" => Some(index > 0 && ends_in_letter(items[index - 1])),
                    before => Some(before.ends_with(|c| letters.contains(c))),
                }
            }
            _ => None,
        };
        (0..first_line).filter_map(at).max()
    }

    /// A rule's body, unless following it could go on for ever, or branch again and again.
    fn body(&self, rule: RuleId) -> Option<&Expr> {
        (!self.counts_calls(rule)).then(|| self.simplified(rule))
    }

    fn flatten<'e>(&'e self, expr: &'e Expr, items: &mut Vec<&'e Expr>) {
        match expr {
            Expr::Seq(inner) if !is_guarded_class(inner) => {
                for item in inner {
                    self.flatten(item, items);
                }
            }
            Expr::Rule(id) if !self.counts_calls(*id) => self.flatten(self.simplified(*id), items),
            Expr::Push(inner) => self.flatten(inner, items),
            other => items.push(other),
        }
    }

    /// The best set of literals of which one begins within `reach` in any match; empty if there is none.
    fn required(&self, expr: &Expr, reach: Reach) -> Literals {
        let mut items = Vec::new();
        self.flatten(expr, &mut items);
        let (mut best, mut run) = (Literals::new(), Literals::from([String::new()]));
        for item in items {
            // `"token" ~ " "+` holds `token `.
            let with_first_repeat = match item {
                Expr::Repeat { expr, min: 1.., .. } => {
                    self.exact(expr).and_then(|once| product(&run, &once))
                }
                _ => None,
            };
            let exact = self.exact(item);
            run = exact
                .as_ref()
                .and_then(|exact| product(&run, exact))
                .or(exact)
                .unwrap_or_else(|| [String::new()].into());
            let inner = match item {
                Expr::Choice(alternatives) => {
                    let each: Vec<_> =
                        alternatives.iter().map(|it| self.required(it, reach)).collect();
                    if each.iter().any(Literals::is_empty) {
                        Literals::new()
                    } else {
                        each.into_iter().flatten().collect()
                    }
                }
                Expr::Repeat { expr, min: 1.., .. } | Expr::Ahead(expr) => {
                    self.required(expr, reach)
                }
                _ => Literals::new(),
            };
            for candidate in [&run, &inner, &with_first_repeat.unwrap_or_default()] {
                if worth(candidate) > worth(&best) {
                    best.clone_from(candidate);
                }
            }
            if reach == Reach::FirstLine && self.may_end_line(item) {
                break;
            }
        }
        best
    }

    /// Every text that `expr` can take, in lower case, if they are few.
    fn exact(&self, expr: &Expr) -> Option<Literals> {
        let nothing = || Literals::from([String::new()]);
        let texts = match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => [text.to_ascii_lowercase()].into(),
            Expr::Class(set) if set.chars().nth(5).is_none() => {
                set.chars().map(|c| c.to_ascii_lowercase().into()).collect()
            }
            Expr::Rule(id) => self.exact(self.body(*id)?)?,
            Expr::Seq(items) => {
                items.iter().try_fold(nothing(), |run, item| product(&run, &self.exact(item)?))?
            }
            Expr::Choice(items) => items
                .iter()
                .map(|it| self.exact(it))
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect(),
            Expr::Repeat { expr, min: 0, max: Some(1), .. } => {
                self.exact(expr)?.into_iter().chain(nothing()).collect()
            }
            Expr::Repeat { expr, min, max, .. } if *max == Some(*min) => {
                (0..*min).try_fold(nothing(), |run, _| product(&run, &self.exact(expr)?))?
            }
            Expr::Start | Expr::End | Expr::Ahead(_) | Expr::Not(_) => nothing(),
            Expr::Push(expr) => self.exact(expr)?,
            Expr::Class(_) | Expr::Repeat { .. } | Expr::Skip | Expr::Stack(_) => return None,
        };
        (texts.len() <= VARIANTS).then_some(texts)
    }

    fn may_end_line(&self, expr: &Expr) -> bool {
        let bars_line_end = |item: &Expr| matches!(item, Expr::Not(inner) if ["\n", "\nx"].iter().all(|it| self.run(inner, it).end.is_some()));
        match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => text.contains('\n'),
            Expr::Class(set) => set.contains('\n'),
            Expr::Rule(id) => self.body(*id).is_none_or(|body| self.may_end_line(body)),
            Expr::Skip => self.skip().is_some_and(|skip| self.first_bytes(skip).contains(b'\n')),
            Expr::Seq(items) if is_guarded_class(items) && items.iter().any(bars_line_end) => false,
            Expr::Ahead(_) | Expr::Not(_) => false,
            Expr::Stack(_) => self.rules().any(|(_, rule)| {
                let mut pushes_line_end = false;
                rule.expr.walk(&mut |it| {
                    pushes_line_end |=
                        matches!(it, Expr::Push(_)) && self.alphabet(it).contains('\n');
                });
                pushes_line_end
            }),
            _ => expr.children().iter().any(|it| self.may_end_line(it)),
        }
    }
}

/// `!a ~ !b ~ ANY`
fn is_guarded_class(items: &[Expr]) -> bool {
    matches!(items, [guards @ .., Expr::Class(_)] if guards.iter().all(|it| matches!(it, Expr::Not(_))))
}

fn product(firsts: &Literals, seconds: &Literals) -> Option<Literals> {
    let joined = firsts
        .iter()
        .flat_map(|first| seconds.iter().map(move |second| format!("{first}{second}")));
    (firsts.len() * seconds.len() <= VARIANTS).then(|| joined.collect())
}

fn shortest(literals: &Literals) -> usize {
    literals.iter().map(String::len).min().unwrap_or(0)
}

/// Long literals are rare in logs, though not for being full of blanks. Past some length, fewer are better.
fn worth(literals: &Literals) -> (bool, usize, std::cmp::Reverse<usize>) {
    let marks = literals
        .iter()
        .map(|it| it.bytes().filter(|byte| *byte != b' ').count().min(12))
        .min()
        .unwrap_or(0);
    (shortest(literals) >= CLUE_BYTES, marks, std::cmp::Reverse(literals.len()))
}
