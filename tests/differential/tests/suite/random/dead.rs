//! No part of a grammar that a warning calls dead is ever a part of a match.
//!
//! The interpreter stands in for pest, which the test beside this holds it to. That needs no compiling, so there are more grammars.

#[path = "../../../build/grammar.rs"]
mod grammar;

use cilog_grammar::Reading;
use fastrand::Rng;

use super::{MAX_STEPS, SEED, SUBJECTS, input};

const GRAMMARS_A_SUBJECT: usize = 10;
const TEXTS_A_ROOT: usize = 40;

#[test]
fn what_is_called_dead_never_matches() {
    let (mut rng, mut called_dead, mut matches) = (Rng::with_seed(SEED), 0, 0);
    for index in 0..SUBJECTS.len() * GRAMMARS_A_SUBJECT {
        let (source, grammar) = grammar::valid(&mut rng, index as u64);
        let last = grammar.find("r6").unwrap();
        for reading in
            [Reading::Any, grammar.as_format(last, |_| None, false), Reading::Output(vec![last])]
        {
            let (dead, texts) = (grammar.dead_parts(&reading), reading.texts());
            called_dead += dead.len();
            for (root, is_whole) in reading.roots(&grammar).repeat(TEXTS_A_ROOT * dead.len().min(1))
            {
                let mut text = input::random(&grammar, root, &mut rng);
                text.extend(matches!(reading, Reading::Output(_)).then_some('\n'));
                let is_fair = texts.has(&text) && grammar.ends_within(root, &text, MAX_STEPS);
                let Some((end, parts)) =
                    is_fair.then(|| grammar.parts_of_match(root, &text)).flatten()
                else {
                    continue;
                };
                if is_whole && end < text.len() {
                    continue;
                }
                matches += 1;
                if let Some(alive) =
                    dead.iter().find(|dead| parts.iter().any(|it| std::ptr::eq(*it, dead.expr)))
                {
                    panic!(
                        "{}\nbut it does in `{}` on {text:?}\n{source}",
                        alive.error, grammar[root].name
                    );
                }
            }
        }
    }
    println!(
        "seed {SEED}: {called_dead} parts are called dead, and are in none of {matches} matches"
    );
    assert!(called_dead > 100 && matches > 1000);
}
