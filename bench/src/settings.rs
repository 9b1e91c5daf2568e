//! What the command line and the environment ask of a run.

use std::env;

const PARTS: [&str; 5] = ["library", "nginx", "loaded", "command", "compile"];

/// Whether the arguments name this part, or none.
pub fn wants(part: &str) -> bool {
    // Cargo adds `--bench`.
    let named: Vec<String> = env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for name in &named {
        assert!(PARTS.contains(&name.as_str()), "there is no part `{name}`: choose from {PARTS:?}");
    }
    named.is_empty() || named.iter().any(|name| name == part)
}

/// Whether `cargo bench` started this program. `cargo test --all-targets` starts it too.
pub fn is_benchmark() -> bool {
    env::args().any(|it| it == "--bench")
}

/// How much of the full input to use.
pub fn percent() -> usize {
    env::var("CILOG_BENCH_PERCENT").map_or(100, |text| {
        let percent = text.parse().ok().filter(|it| *it > 0);
        percent.expect("CILOG_BENCH_PERCENT should be a whole number above 0")
    })
}

/// The bytes that this run uses in place of so many megabytes.
pub fn scaled(megabytes: usize) -> usize {
    megabytes * 10_000 * percent()
}
