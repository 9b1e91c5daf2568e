//! Writes random grammars, and record types for them. `docs/derive.md` names the settings.

mod grammar;
mod records;

use std::path::PathBuf;
use std::{env, fs};

use fastrand::Rng;

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let (seed, count) = (setting("CILOG_SEED", 1), setting("CILOG_RANDOM_GRAMMARS", 16));
    let mut rng = Rng::with_seed(seed);
    let (mut code, mut subjects) = (String::new(), String::new());
    for index in 0..count {
        let mut rng = rng.fork();
        let (text, grammar) = grammar::valid(&mut rng, index);
        let path = out.join(format!("g{index}.pest"));
        // Most random grammars have a part that can never match.
        fs::write(&path, text + "\n// allow: warnings\n").unwrap();
        let module = records::module(&grammar, &path, &mut rng);
        code += &format!("#[allow(clippy::all, dead_code)]\nmod g{index} {{\n{module}}}\n");
        subjects += &format!("g{index}::SUBJECT, ");
    }
    code += &format!("const SEED: u64 = {seed};\nconst SUBJECTS: &[Subject] = &[{subjects}];\n");
    fs::write(out.join("subjects.rs"), code).unwrap();
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name)
        .map_or(default, |it| it.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}
