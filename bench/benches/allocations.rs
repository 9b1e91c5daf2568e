//! Counts allocations. It is a program of its own, since a counting allocator would slow the peers.

use cilog_bench::report::{Target, row};
use cilog_bench::{Passes, gha, input, pass, settings, taskcluster};
use cilog_core::Format;
use cilog_formats::gha::Gha;
use cilog_formats::taskcluster::Taskcluster;

fn main() {
    if settings::is_benchmark() && settings::wants("library") {
        let origin = if input::has_corpus() { "real" } else { "generated" };
        println!("\nAllocations per line, on {origin} lines");
        count::<Gha>(gha::PASSES);
        count::<Taskcluster>(taskcluster::PASSES);
    }
}

fn count<F: Format>(passes: Passes) {
    let text = input::shuffled::<F>(settings::scaled(100));
    let lines = text.lines().count();
    for (name, pass) in [("benchmark format", passes.derive), ("built-in format", pass::<F>)] {
        let count = allocation_counter::measure(|| pass(&text)).count_total;
        let (label, detail) = (format!("{}, {name}", F::NAME), format!("{count} in {lines} lines"));
        row(&label, count as f64 / lines as f64, "", Target::AtMost(0.0), &detail);
    }
}
