//! Random texts: most are derived from a rule, and half of those are then damaged.

use cilog_grammar::{Expr, Grammar, RuleId, Stack};
use fastrand::Rng;

const CHARS: &[char] = &[
    'a',
    'b',
    'c',
    'A',
    'B',
    'z',
    '0',
    '1',
    '9',
    '-',
    ':',
    ' ',
    '#',
    '\n',
    '\r',
    '\0',
    '\x7f',
    '\u{80}',
    '\u{a0}',
    'é',
    'É',
    '٣',
    '中',
    '😀',
    char::MAX,
];
const MAX_CHARS: usize = 80;
const MAX_CALLS: u8 = 6;

pub(crate) fn random(grammar: &Grammar, rule: RuleId, rng: &mut Rng) -> String {
    let mut writer = Writer { grammar, rng, text: Vec::new(), stack: Vec::new() };
    if writer.rng.u8(..16) > 0 {
        writer.expr(&Expr::Rule(rule), true, 0);
    }
    while writer.rng.bool() {
        writer.damage();
    }
    // The parsers look at many bytes at once only where that many are left.
    if writer.rng.u8(..4) == 0 {
        let filler = CHARS[writer.rng.usize(..CHARS.len())];
        writer.text.extend([filler; 20]);
    }
    writer.text.into_iter().collect()
}

struct Writer<'w> {
    grammar: &'w Grammar,
    rng: &'w mut Rng,
    text: Vec<char>,
    stack: Vec<Vec<char>>,
}

impl Writer<'_> {
    fn expr(&mut self, expr: &Expr, skips: bool, calls: u8) {
        let grammar = self.grammar;
        match expr {
            _ if self.text.len() > MAX_CHARS => {}
            Expr::Literal(text) => self.text.extend(text.chars()),
            Expr::Insensitive(text) if self.rng.bool() => self.text.extend(text.chars()),
            Expr::Insensitive(text) => self.text.extend(text.to_uppercase().chars()),
            Expr::Class(set) => {
                let members: Vec<_> = CHARS.iter().filter(|c| set.contains(**c)).collect();
                self.text.extend(self.rng.choice(members));
            }
            Expr::Rule(id) if calls < MAX_CALLS => {
                self.expr(&grammar[*id].expr, grammar[*id].skips().unwrap_or(skips), calls + 1);
            }
            // Now and then also where nothing may be skipped.
            Expr::Skip if self.rng.u8(..if skips { 4 } else { 30 }) == 0 => {
                if let Some(skip) = grammar.skip() {
                    self.expr(skip, false, calls);
                }
            }
            Expr::Seq(items) => {
                for item in items {
                    self.expr(item, skips, calls);
                }
            }
            Expr::Choice(items) => {
                let index = self.rng.usize(..items.len());
                self.expr(&items[index], skips, calls);
            }
            Expr::Repeat { expr, min, max, .. } => {
                for _ in 0..self.rng.u32(*min..=max.unwrap_or(min + 2)) {
                    self.expr(expr, skips, calls);
                }
            }
            Expr::Push(inner) => {
                let start = self.text.len();
                self.expr(inner, skips, calls);
                self.stack.push(self.text[start..].to_vec());
            }
            Expr::Stack(Stack::Peek) => self.text.extend(self.stack.last().into_iter().flatten()),
            Expr::Stack(Stack::Pop) => self.text.extend(self.stack.pop().into_iter().flatten()),
            Expr::Stack(Stack::Drop) => _ = self.stack.pop(),
            Expr::Stack(Stack::PeekAll) => self.text.extend(self.stack.iter().rev().flatten()),
            Expr::Stack(Stack::PopAll) => self.text.extend(self.stack.drain(..).rev().flatten()),
            &Expr::Stack(Stack::Slice(start, end)) => {
                let len = self.stack.len() as i32;
                let index = |it: i32| (if it < 0 { len + it } else { it }).max(0) as usize;
                self.text.extend(
                    self.stack.iter().take(index(end.unwrap_or(len))).skip(index(start)).flatten(),
                );
            }
            Expr::Ahead(inner) | Expr::Not(inner) if self.rng.u8(..8) == 0 => {
                self.expr(inner, skips, calls);
            }
            _ => {}
        }
    }

    fn damage(&mut self) {
        let (at, new) = (self.rng.usize(..=self.text.len()), CHARS[self.rng.usize(..CHARS.len())]);
        match self.rng.u8(..6) {
            0 if at < self.text.len() => _ = self.text.remove(at),
            1 if at < self.text.len() => self.text[at] = new,
            2 => self.text.truncate(at),
            3 => self.text.push(new),
            _ => self.text.insert(at, new),
        }
    }
}
