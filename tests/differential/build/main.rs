//! Writes random grammars, and record types for them. `docs/derive.md` names the settings.

mod grammar;
mod records;

use std::path::PathBuf;
use std::{env, fs};

use cilog_grammar::{Grammar, Source};
use fastrand::Rng;

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let (seed, count) = (setting("CILOG_SEED", 1), setting("CILOG_GRAMMARS", 16));
    let mut rng = Rng::with_seed(seed);
    let (mut code, mut subjects) = (String::new(), String::new());
    for index in 0..count {
        let mut rng = rng.fork();
        let (text, grammar) = valid_grammar(&mut rng, index % 2 == 1);
        let path = out.join(format!("g{index}.pest"));
        fs::write(&path, text).unwrap();
        let module = records::module(&grammar, &path, &mut rng);
        code += &format!("#[allow(clippy::all, dead_code)]\nmod g{index} {{\n{module}}}\n");
        subjects += &format!("g{index}::SUBJECT, ");
    }
    code += &format!("const SEED: u64 = {seed};\nconst SUBJECTS: &[Subject] = &[{subjects}];\n");
    fs::write(out.join("subjects.rs"), code).unwrap();
}

fn valid_grammar(rng: &mut Rng, skips: bool) -> (String, Grammar) {
    let mut faults = Vec::new();
    for _ in 0..1000 {
        let text = grammar::random(rng, skips);
        match Grammar::new(Source::inline("random.pest", &text)) {
            Ok(grammar) => return (text, grammar),
            Err(errors) => faults = errors,
        }
    }
    panic!("every random grammar was refused, the last with {faults:?}");
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name)
        .map_or(default, |it| it.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}
