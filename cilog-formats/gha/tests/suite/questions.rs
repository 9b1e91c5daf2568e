//! What people ask of the sample log.

use cilog_core::{Fact, Format, Outcome, Registry, Summary};
use cilog_gha::{Gha, Message};

fn sample() -> (String, Summary) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/gha.log");
    let log = std::fs::read_to_string(path).unwrap();
    let job = Registry::new().with::<Gha>().summarize(log.as_bytes()).remove(0);
    (log, job)
}

fn is_near(seconds: Option<f64>, expected: f64) -> bool {
    seconds.is_some_and(|it| (it - expected).abs() < 0.002)
}

#[test]
#[ignore = "reads ../shared"]
fn the_outcome_and_the_times() {
    let (_, job) = sample();
    assert_eq!(
        (job.outcome, job.outcome_stated, job.outcome_line),
        (Outcome::Success, false, Some(292))
    );
    assert!(job.complete && job.problems.is_empty());
    assert!(is_near(job.seconds, 77.280));
    assert!(is_near(job.longest_silence.map(|it| it.seconds), 33.736));
    let starts: Vec<_> = job.steps.iter().map(|step| step.first_line).collect();
    assert_eq!(starts, [1, 31, 81, 169, 180, 211, 226, 237, 271, 273, 286, 292]);
    assert!(is_near(job.steps[4].seconds, 35.618));
}

#[test]
#[ignore = "reads ../shared"]
fn what_ran_where_and_with_what_rights() {
    let (_, job) = sample();
    let has = |key: &str, value: &str| job.facts[key] == Fact::Text(value.to_owned());
    assert!(has("commit", "93fb23d6fae7c4e82c4239a1033e522088742634") && has("ref", "main"));
    assert!(has("agent_version", "2.328.0") && has("image", "ubuntu-24.04"));
    assert!(has("image_version", "20250831.1.0") && has("bytes_fetched", "1738654117"));
    assert_eq!(
        job.facts["permissions"],
        Fact::List(vec!["Contents: read".into(), "Metadata: read".into()])
    );
}

#[test]
#[ignore = "reads ../shared"]
fn the_actions_are_pinned() {
    let (log, _) = sample();
    let pinned = Gha::entries(&log).filter_map(|entry| entry.record).filter(|line| {
        matches!(line.message, Message::DownloadAction { reference, commit, .. } if commit == Some(reference))
    });
    assert_eq!(pinned.count(), 3);
}

#[test]
#[ignore = "reads ../shared"]
fn the_times_inside_steps_and_what_was_published() {
    let (log, _) = sample();
    let lines: Vec<_> = Gha::entries(&log).map(|entry| entry.record.unwrap()).collect();
    let line = |number: usize| &lines[number - 1];
    assert!(
        matches!(line(48).message, Message::RunnerCommand { command, .. } if command.contains(" pull "))
    );
    assert!(
        matches!(line(136).message, Message::ActionCommand { command, .. } if command.contains(" fetch "))
    );
    for (from, to, seconds) in [
        (48, 64, 8.152),
        (136, 137, 5.7),
        (254, 255, 7.198),
        (259, 260, 2.316),
        (264, 265, 3.54),
        (269, 270, 3.13),
    ] {
        assert!(is_near(
            line(to).time.duration_since(line(from).time).map(|it| it.as_secs_f64()),
            seconds
        ));
    }
    // Only the script's own output tells of the uploads.
    let uploads = lines
        .iter()
        .filter(|it| matches!(it.message, Message::Text(text) if text.starts_with("upload: ")));
    assert_eq!(uploads.count(), 3);
}
