//! Prints cilog's speed as ratios to its peers, all from one run.

mod cargo;
mod command;
mod compile;
mod files;
mod library;
mod loaded;
mod nginx;
mod program;
mod timing;

use cilog_bench::{input, settings};

fn main() {
    if !settings::is_benchmark() {
        return;
    }
    if !input::has_corpus() {
        println!("\nThere is no corpus in ../shared, so the lines are generated.");
    }
    if settings::percent() != 100 {
        println!("\nThe input is {}% of the size that the targets assume.", settings::percent());
    }
    let parts: [(&str, fn()); 5] = [
        ("library", library::run),
        ("nginx", nginx::run),
        ("loaded", loaded::run),
        ("command", command::run),
        ("compile", compile::run),
    ];
    for (name, run) in parts {
        if settings::wants(name) {
            run();
        }
    }
}
