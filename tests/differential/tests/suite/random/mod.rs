//! Random grammars on random texts: the derive, the interpreter and the loaded parser, each against pest.

mod dead;
mod filters;
mod input;

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use cilog_core::engine::reference::{Node, Outcome, Reference, compare};
use cilog_core::engine::{Capture, RecordShape, Shape};
use cilog_grammar::{Grammar, Mode, RuleId, Source};
use cilog_load::Parser;
use fastrand::Rng;

use self::filters::Filters;

/// A grammar, and what was derived from it.
struct Subject {
    grammar: &'static str,
    reference: &'static Reference,
    records: &'static [Shape],
}

include!(concat!(env!("OUT_DIR"), "/subjects.rs"));

/// Backtracking can take exponential time, in pest as here. A text that needs more steps is left out,
/// as is one on which pest would panic.
const MAX_STEPS: u64 = 20_000;

#[derive(Debug, Default)]
struct Tally {
    cases: AtomicUsize,
    matches: AtomicUsize,
    with_stack: AtomicUsize,
    too_deep: AtomicUsize,
    left_out: AtomicUsize,
}

#[test]
fn random_grammars_mean_what_they_mean_in_pest() {
    let inputs = std::env::var("CILOG_INPUTS").map_or(1000, |it| it.parse().unwrap());
    let (mut rng, tally) = (Rng::with_seed(SEED), Tally::default());
    let pending = Mutex::new(SUBJECTS.iter().map(|it| (it, rng.fork())));
    let work = || -> Vec<String> {
        let subjects = std::iter::from_fn(|| pending.lock().unwrap().next());
        subjects.filter_map(|(it, mut rng)| it.run(inputs, &mut rng, &tally).err()).collect()
    };
    let differences = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|it| it.join().unwrap()).collect::<Vec<_>>()
    });
    let share = 100 * tally.matches.load(Relaxed) / tally.cases.load(Relaxed).max(1);
    println!("seed {SEED}, {} grammars: {tally:?}, {share}% match", SUBJECTS.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(tally.with_stack.load(Relaxed) > 0, "no case has the stack");
    assert!((25..90).contains(&share), "too few texts match, or too few fail");
}

impl Subject {
    /// Stops at the first difference. A text that comes up again is no new case.
    fn run(&self, inputs: usize, rng: &mut Rng, tally: &Tally) -> Result<(), String> {
        let grammar = Grammar::new(Source::inline("random.pest", self.grammar)).unwrap();
        let (mut seen, mut filters, mut loaded) = (HashSet::new(), HashMap::new(), HashMap::new());
        for shape in self.records.iter().cycle().take(inputs * 10) {
            let record = shape.record().unwrap();
            let rule = grammar.find(record.rule).unwrap();
            let text = input::random(&grammar, rule, rng);
            if seen.len() == inputs {
                break;
            } else if !seen.insert((rule, text.clone())) {
                continue;
            } else if !grammar.ends_within(rule, &text, MAX_STEPS)
                || grammar.run_rule(rule, &text).has_read_empty_stack
            {
                tally.left_out.fetch_add(1, Relaxed);
                continue;
            }
            let located =
                |how| format!("rule `{}` on {text:?}: {how}\n{}", record.rule, self.grammar);
            let outcome = self.case(&grammar, rule, record, &text).map_err(located)?;
            let parser = loaded.entry(rule).or_insert_with(|| Parser::line_rule(&grammar, rule));
            if matches!(outcome, Outcome::Same(end) if end != parser.length(&text)) {
                return Err(located(format!(
                    "the loaded parser ends at {:?}",
                    parser.length(&text)
                )));
            }
            if matches!(outcome, Outcome::Same(Some(_))) {
                let filters = filters.entry(rule).or_insert_with(|| Filters::of(&grammar, rule));
                filters.let_through(&text).map_err(located)?;
            }
            tally.cases.fetch_add(1, Relaxed);
            tally.matches.fetch_add(matches!(outcome, Outcome::Same(Some(_))).into(), Relaxed);
            tally.with_stack.fetch_add(grammar.changes_stack(&grammar[rule].expr).into(), Relaxed);
            tally.too_deep.fetch_add((outcome == Outcome::TooDeep).into(), Relaxed);
        }
        Ok(())
    }

    fn case(
        &self,
        grammar: &Grammar,
        rule: RuleId,
        record: &RecordShape,
        text: &str,
    ) -> Result<Outcome, String> {
        let outcome = compare(self.reference, record, text)?;
        let attempt = grammar.run_rule(rule, text);
        match outcome {
            Outcome::TooDeep if attempt.too_deep => return Ok(outcome),
            Outcome::Same(end) if end == attempt.end => {}
            _ => {
                return Err(format!(
                    "the interpreter ends at {:?}, not as {outcome:?}",
                    attempt.end
                ));
            }
        }
        let mut expected = Vec::new();
        if let Some(root) = (self.reference.parse)(record.rule, text).unwrap() {
            flatten(&root, &mut expected);
            // The reference gives even a silent rule a pair when the parse starts there.
            expected.drain(..usize::from(grammar[rule].mode == Mode::Silent));
        }
        let pairs: Vec<_> =
            attempt.pairs.iter().map(|it| (&*grammar[it.rule].name, it.start, it.end)).collect();
        if pairs != expected {
            return Err(format!("the interpreter's pairs are {pairs:?}, but pest's {expected:?}"));
        }
        Ok(outcome)
    }
}

fn flatten(node: &Node, into: &mut Vec<Capture>) {
    if node.rule != "EOI" {
        into.push((node.rule, node.start, node.end));
    }
    for child in &node.children {
        flatten(child, into);
    }
}
