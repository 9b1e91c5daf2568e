//! Prints cilog's speed as ratios to its peers, all from one run.

mod input;

use std::hint::black_box;
use std::time::Instant;

use cilog_core::Format;
use pest::Parser;

mod gha {
    include!(concat!(env!("OUT_DIR"), "/gha.rs"));
}

mod taskcluster {
    include!(concat!(env!("OUT_DIR"), "/taskcluster.rs"));
}

fn main() {
    if !input::has_corpus() {
        println!("There is no corpus in ../shared, so the lines are generated.");
    }
    compare::<cilog_gha::Gha>(|text| gha::Stock::parse(gha::Rule::line, text).is_ok());
    compare::<cilog_taskcluster::Taskcluster>(|text| {
        taskcluster::Stock::parse(taskcluster::Rule::line, text).is_ok()
    });
}

fn compare<F: Format>(stock: impl Fn(&str) -> bool) {
    let text = input::shuffled::<F>(50_000_000);
    let records: Vec<&str> = F::entries(&text).map(|entry| entry.text).collect();
    let (parsed, ours) =
        fastest(5, || F::entries(&text).filter(|entry| black_box(entry).record.is_some()).count());
    let (accepted, theirs) = fastest(1, || records.iter().filter(|record| stock(record)).count());
    assert_eq!(parsed, accepted);
    let speed = |seconds: f64| text.len() as f64 / 1e6 / seconds;
    println!(
        "{}: {:.0} MB/s, pest_derive {:.0} MB/s: {:.1} times as fast",
        F::NAME,
        speed(ours),
        speed(theirs),
        theirs / ours
    );
}

fn fastest(passes: usize, run: impl Fn() -> usize) -> (usize, f64) {
    let pass = |_| {
        let start = Instant::now();
        (run(), start.elapsed().as_secs_f64())
    };
    (0..passes).map(pass).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}
