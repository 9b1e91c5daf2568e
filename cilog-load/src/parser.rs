//! Turns a grammar into closures over the cursor that compiled parsers use, so both match, mark and meter alike.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;

use cilog_core::engine::{self, DropRule, FormatRules, LineRule, Marks};
use cilog_grammar::{ByteSet, Entry, Expr, Grammar, Marking, Meanings, RuleId, Stack};

type Cursor<'t> = engine::Cursor<'t, Marks>;
type Step = Box<dyn Fn(&mut Cursor<'_>, &Parser) -> bool + Sync + RefUnwindSafe>;
type Table = [u8; 256];

/// The rules of a grammar, ready to run.
#[allow(missing_debug_implementations)]
pub struct Parser {
    rules: Vec<Step>,
}

impl Parser {
    /// A parser of a grammar's entries that marks what its meanings need.
    pub fn meanings(grammar: &Grammar, meanings: &Meanings) -> &'static engine::Meanings {
        let (marked, directives): (_, Vec<Vec<String>>) = meanings.marked.iter().cloned().unzip();
        let mut compiler = Compiler::new(grammar, Marking::new(grammar, marked));
        let entry =
            |it: &Entry| (it.bit, compiler.attempt(&compiler.marking.simplify(grammar, &it.expr)));
        let entries: Vec<_> = meanings.entries.iter().map(entry).collect();
        let parser = compiler.finish();
        let scan = move |cursor: &mut Cursor<'_>, wanted: u64| {
            let start = cursor.mark();
            entries.iter().filter(|(bit, _)| wanted & bit != 0).any(|(_, entry)| {
                cursor.rewind(start);
                entry(cursor, &parser)
            })
        };
        let leak =
            |lines: Vec<String>| &*Vec::from_iter(lines.into_iter().map(|it| &*it.leak())).leak();
        let directives = Vec::from_iter(directives.into_iter().map(leak)).leak();
        Box::leak(Box::new(engine::Meanings::new(directives, Box::leak(Box::new(scan)))))
    }

    /// What a grammar's header says about its text.
    pub fn format_rules(grammar: &Grammar) -> FormatRules {
        let line_rule = |key: &str| Some(Self::line_rule(grammar, grammar.header_rule(key)?));
        FormatRules {
            keeps_escapes: grammar.header("keep_escapes").is_some(),
            needs_marker: grammar.header("needs_marker").is_some(),
            drop: grammar.header_rule("drop").map(|rule| Self::drop_rule(grammar, rule)),
            detect: line_rule("detect"),
            starts: line_rule("starts"),
            part: line_rule("part"),
            opens: line_rule("opens"),
            opening_bytes: grammar
                .header_rule("opens")
                .map_or(&[], |rule| grammar.first_bytes_of(rule).leak()),
            closes: line_rule("closes"),
            echoes: line_rule("echoes"),
            run: None,
        }
    }

    fn drop_rule(grammar: &Grammar, rule: RuleId) -> DropRule {
        let mut compiler =
            Compiler { meters_all: true, ..Compiler::new(grammar, Marking::default()) };
        let (step, parser) = (compiler.step(&Expr::Rule(rule)), compiler.finish());
        let first = grammar.first_bytes_of(rule);
        // Only a bound can say that a closure's result borrows from its argument.
        fn lending<F: Fn(&str) -> Cow<'_, str>>(closure: F) -> F {
            closure
        }
        Box::leak(Box::new(lending(move |lines| {
            engine::drop_matches(lines, &first, |cursor| step(cursor, &parser))
        })))
    }

    /// A parser of one rule at a line's start.
    pub fn line_rule(grammar: &Grammar, rule: RuleId) -> LineRule {
        let mut compiler = Compiler::new(grammar, Marking::default());
        let (step, parser) = (compiler.step(&Expr::Rule(rule)), compiler.finish());
        LineRule::Loaded(Box::leak(Box::new(move |line: &str| {
            Cursor::marking(line, &mut Marks::default(), |cursor| step(cursor, &parser)).ok()
        })))
    }
}

struct Compiler<'g> {
    grammar: &'g Grammar,
    marking: Marking,
    /// For a rule that is tried all along a line, so that any repeat can read its text again.
    meters_all: bool,
    /// The rules that are called, in the order of their indexes in the parser.
    called: Vec<RuleId>,
    indexes: BTreeMap<RuleId, usize>,
}

impl<'g> Compiler<'g> {
    fn new(grammar: &'g Grammar, marking: Marking) -> Self {
        Self { grammar, marking, meters_all: false, called: Vec::new(), indexes: BTreeMap::new() }
    }

    fn finish(mut self) -> Parser {
        let mut rules = Vec::new();
        while let Some(rule) = self.called.get(rules.len()).copied() {
            rules.push(self.rule(rule));
        }
        Parser { rules }
    }

    fn rule(&mut self, id: RuleId) -> Step {
        let grammar = self.grammar;
        let mut step = self.step(&grammar[id].expr);
        if grammar.counts_calls(id) {
            step = Box::new(move |cursor, parser| {
                let matches = cursor.enter() && step(cursor, parser);
                cursor.leave();
                matches
            });
        }
        if let Some(skips) = grammar[id].skips().filter(|_| grammar.skip().is_some()) {
            step = Box::new(move |cursor, parser| {
                let outer = std::mem::replace(&mut cursor.skips, skips);
                let matches = step(cursor, parser);
                cursor.skips = outer;
                matches
            });
        }
        match self.marking.index(id) {
            Some(index) => {
                Box::new(move |cursor, parser| cursor.marked(index, |it| step(it, parser)))
            }
            None => step,
        }
    }

    fn step(&mut self, expr: &Expr) -> Step {
        self.simple(&self.marking.simplify(self.grammar, expr))
    }

    /// A step that leaves the stack as it was if it fails.
    fn attempt(&mut self, expr: &Expr) -> Step {
        let step = self.simple(expr);
        if !self.grammar.changes_stack(expr) {
            return step;
        }
        Box::new(move |cursor, parser| {
            let stack = cursor.stack_mark();
            step(cursor, parser) || cursor.stack_rewind(stack)
        })
    }

    fn simple(&mut self, expr: &Expr) -> Step {
        match expr {
            Expr::Literal(text) => {
                let text: &str = text.clone().leak();
                Box::new(move |cursor, _| cursor.literal(text))
            }
            Expr::Insensitive(text) => {
                let text: &str = text.clone().leak();
                Box::new(move |cursor, _| cursor.insensitive(text))
            }
            Expr::Class(set) if set.is_bytewise() => {
                let table = table(set.bytes());
                Box::new(move |cursor, _| cursor.one(&table, ""))
            }
            Expr::Class(set) => {
                let ranges = set.ranges().to_vec();
                Box::new(move |cursor, _| cursor.one_of(&ranges, ""))
            }
            Expr::Rule(id) => {
                let index = *self.indexes.entry(*id).or_insert(self.called.len());
                self.called.extend((index == self.called.len()).then_some(*id));
                Box::new(move |cursor, parser| parser.rules[index](cursor, parser))
            }
            Expr::Start => Box::new(|cursor, _| cursor.at_start()),
            Expr::End => Box::new(|cursor, _| cursor.at_end()),
            Expr::Skip => {
                let skip = self.grammar.skip().map(|skip| self.step(skip));
                Box::new(move |cursor, parser| {
                    !cursor.skips || skip.as_ref().is_none_or(|it| it(cursor, parser))
                })
            }
            Expr::Seq(items) => self.sequence(items),
            Expr::Choice(items) => self.choice(items),
            &Expr::Repeat { ref expr, min, max, is_metered } => match self.repeat(expr, min, max) {
                step if is_metered || self.meters_all => {
                    Box::new(move |cursor, parser| cursor.metered(|it| step(it, parser)))
                }
                step => step,
            },
            Expr::Ahead(inner) | Expr::Not(inner) => {
                let (wanted, inner) = (matches!(expr, Expr::Ahead(_)), self.simple(inner));
                Box::new(move |cursor, parser| {
                    let (start, stack) = (cursor.mark(), cursor.stack_mark());
                    let matches = inner(cursor, parser);
                    cursor.rewind(start);
                    cursor.stack_rewind(stack);
                    matches == wanted
                })
            }
            Expr::Push(inner) => {
                let inner = self.simple(inner);
                Box::new(move |cursor, parser| {
                    let start = cursor.pos;
                    inner(cursor, parser) && cursor.push(start)
                })
            }
            &Expr::Stack(stack) => Box::new(move |cursor, _| match stack {
                Stack::Peek => cursor.match_top(),
                Stack::Pop => cursor.match_top() && cursor.drop_top(),
                Stack::Drop => cursor.drop_top(),
                Stack::PeekAll => cursor.match_stack(),
                Stack::PopAll => cursor.match_stack() && cursor.drop_stack(),
                Stack::Slice(start, end) => cursor.match_slice(start, end),
            }),
        }
    }

    /// Neighbours of a fixed width, such as the parts of a timestamp, are one step.
    fn sequence(&mut self, mut items: &[Expr]) -> Step {
        let mut steps: Vec<Step> = Vec::new();
        while let Some(first) = items.first() {
            let fixed: Vec<_> = items.iter().map_while(fixed_width).collect();
            items = &items[fixed.len().max(1)..];
            steps.push(match fixed.concat() {
                tables if fixed.len() > 1 => {
                    Box::new(move |cursor, _| tables.iter().all(|it| cursor.one(it, "")))
                }
                _ => self.simple(first),
            });
        }
        Box::new(move |cursor, parser| steps.iter().all(|step| step(cursor, parser)))
    }

    /// Tries only the alternatives that the next byte allows.
    fn choice(&mut self, items: &[Expr]) -> Step {
        let steps: Vec<_> = items.iter().map(|item| self.attempt(item)).collect();
        let needs =
            |item| (!self.grammar.is_nullable(item)).then(|| self.grammar.first_bytes(item));
        let needs: Vec<_> = items.iter().map(needs).collect();
        let allowed = |next: Option<u8>| -> Vec<usize> {
            let allows = |index: &usize| {
                needs[*index].is_none_or(|set| next.is_some_and(|it| set.contains(it)))
            };
            (0..items.len()).filter(allows).collect()
        };
        let by_byte: Vec<_> = (0..=0xff).map(Some).chain([None]).map(allowed).collect();
        Box::new(move |cursor, parser| {
            let start = cursor.mark();
            by_byte[cursor.peek().map_or(0x100, usize::from)].iter().any(|index| {
                cursor.rewind(start);
                steps[*index](cursor, parser)
            })
        })
    }

    fn repeat(&mut self, round: &Expr, min: u32, max: Option<u32>) -> Step {
        let (once, sure) =
            (self.attempt(round), self.grammar.sure_steps(round).filter(|_| max.is_none()));
        let (run, is_all) =
            (sure.map(|(steps, _)| run(steps)), sure.is_some_and(|(_, is_all)| is_all));
        Box::new(move |cursor, parser| {
            if !(0..min).all(|_| once(cursor, parser)) {
                return false;
            }
            for _ in min..max.unwrap_or(u32::MAX) {
                if run.as_ref().is_some_and(|run| run(cursor, parser) && is_all) {
                    break;
                }
                let before = cursor.mark();
                if !once(cursor, parser) {
                    cursor.rewind(before);
                    break;
                }
            }
            true
        })
    }
}

fn run(bytes: ByteSet) -> Step {
    match bytes.complement().iter().collect::<Vec<_>>()[..] {
        [] => Box::new(|cursor, _| cursor.rest()),
        [a] => Box::new(move |cursor, _| cursor.until(&[a])),
        [a, b] => Box::new(move |cursor, _| cursor.until(&[a, b])),
        _ => {
            let table = table(bytes);
            Box::new(move |cursor, _| cursor.run(&table))
        }
    }
}

fn table(bytes: ByteSet) -> Table {
    std::array::from_fn(|byte| if bytes.contains(byte as u8) { b'x' } else { b'.' })
}

/// The ASCII bytes that each place of a short expression can have.
fn fixed_width(expr: &Expr) -> Option<Vec<Table>> {
    match expr {
        &Expr::Repeat { ref expr, min: min @ ..=8, max, .. } if max == Some(min) => {
            Some(fixed_width(expr)?.repeat(min as usize))
        }
        other => other.as_class().filter(|set| set.is_ascii()).map(|set| vec![table(set.bytes())]),
    }
}
