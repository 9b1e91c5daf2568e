//! `cilog context`

use cilog_core::Summary;
use cilog_report::Context;

use crate::summary::{failed_job, output_for};
use crate::support::{cilog, example};

fn jobs(log: &[u8]) -> Vec<Summary> {
    let mut summarizer = cilog_formats::registry().summarizer().with_output(1 << 20);
    summarizer.push(log);
    summarizer.finish()
}

fn context(jobs: &[Summary], bytes: usize) -> String {
    let mut context = Context::new(bytes);
    for job in jobs {
        context.add(job.clone());
    }
    context.finish().unwrap()
}

fn numbered(text: &str) -> Vec<&str> {
    text.lines()
        .filter(|line| {
            line.get(2..)
                .and_then(|it| it.split_once('|'))
                .is_some_and(|it| it.0.parse::<u32>().is_ok())
        })
        .collect()
}

#[test]
fn no_budget_is_exceeded_and_a_larger_one_gives_more_of_the_same() {
    let (registry, mut rng) = (cilog_formats::registry(), fastrand::Rng::with_seed(1));
    let formats = registry.formats().filter(|it| it.name() != "plain");
    let logs = formats.map(|it| example(it.name())).chain([failed_job(&"é中😀".repeat(900))]);
    let all: Vec<_> = logs.flat_map(|log| jobs(&log)).collect();
    for _ in 0..300 {
        let count = rng.usize(1..4).pow(2);
        let some: Vec<_> = rng.choose_multiple(all.iter().cloned(), count);
        let digits = rng.u32(1..14);
        let bytes = rng.usize(..1 << digits);
        let (less, more) = (context(&some, bytes), context(&some, bytes + rng.usize(100..2000)));
        assert!(less.len() <= bytes, "{bytes}: {less}");
        assert!(numbered(&less).iter().all(|line| more.contains(line)), "{less}\n{more}");
        if some.iter().any(|job| job.outcome.is_failed()) {
            assert!(!less.starts_with(['P', 'N']), "{less}");
        }
    }
}

#[test]
fn it_has_the_verdict_the_cause_and_the_tests_and_marks_each_gap() {
    let printed = cilog(&["context", "--bytes", "900"], &example("gha")).stdout;
    for words in
        ["Failed: ", "cargo test --locked", "Tests: 1 failed", "rounds_half_up", "> 67| assertion"]
    {
        assert!(printed.contains(words), "{words}\n{printed}");
    }
    let mut next = 1;
    let printed = printed.split_once("[… for more: cilog show - --lines ").unwrap().0;
    for line in printed.lines().skip_while(|line| !line.starts_with('[')) {
        let number: usize = line.split([' ', '|']).find_map(|it| it.parse().ok()).unwrap();
        assert!(line.starts_with("[…") || number == next, "{printed}");
        next += if line.starts_with("[…") { number } else { 1 };
    }
    assert!(next > 79);
}

#[test]
fn equal_failures_are_told_once() {
    let printed = output_for(&["rare", "common", "common"].map(failed_job), &["context"]);
    assert!(
        printed.starts_with("3 jobs: 3 failed\n\nFailed: common")
            && printed.contains("The same in 1 more job"),
        "{printed}"
    );
    assert_eq!(["error: common", "error: rare"].map(|it| printed.matches(it).count()), [1, 1]);
}

#[test]
fn a_step_can_be_named() {
    let printed = cilog(&["context", "--step", "cargo build"], &example("gha")).stdout;
    assert!(
        printed.starts_with("Failed")
            && printed.contains("Compiling")
            && !printed.contains("| assertion"),
        "{printed}"
    );
    let run = cilog(&["context", "--step", "bake"], &example("gha"));
    assert!(run.status == Some(2) && run.stderr.contains("`Set up job`"), "{}", run.stderr);
}

#[test]
fn past_its_memory_a_job_keeps_the_lines_around_its_cause() {
    let noise = |count| (0..count).map(|it| format!("kneading loaf {it}\n")).collect::<String>();
    let log = format!("{}oven.c:3:5: error: no heat\n{}", noise(30_000), noise(60_000));
    let output = jobs(log.as_bytes())[0].take_output();
    assert!(output.left_out > 70_000 && output.left_out + output.lines.len() == 90_001);
    let is_kept = |number| output.lines.iter().any(|it| it.number == number);
    assert!([1, 29_900, 30_001, 30_100, 90_001].into_iter().all(is_kept));
}
