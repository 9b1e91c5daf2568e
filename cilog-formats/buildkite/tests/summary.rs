//! Summaries of made-up jobs. Here `;` ends a line, and each line is a second after the one before.

use cilog_buildkite::Buildkite;
use cilog_core::{Format, Outcome, Registry, Summary};

const FAILED: &str = "^^^ +++; 🚨 Error: The command exited with status 2; ^^^ +++; user command error: exit status 2";

fn summary(lines: &str) -> Summary {
    let stamp = |(second, line)| format!("\x1b_bk;t=1735787{second:03}000\x07{line}\r\n");
    let log: String = lines.split("; ").enumerate().map(stamp).collect();
    cilog_tools::add_to(Registry::new().with::<Buildkite>()).summarize(log.as_bytes()).remove(0)
}

fn blame(job: &Summary) -> (Outcome, Option<i64>, Option<&str>, &str) {
    (
        job.outcome,
        job.exit_code,
        job.failed_step.as_deref(),
        job.causes.first().map_or("", |it| &it.text),
    )
}

#[test]
fn only_a_lines_first_stamp_reaches_the_grammar() {
    for log in [
        "\x1b_bk;t=1735787045678\x07a\x1b[K\x1b_bk;t=1735787046678\x07b",
        "_bk;t=1735787045678a_bk;t=1735787046678b",
    ] {
        let text = Buildkite::clean(log.as_bytes());
        let entry = Buildkite::entries(&text).next().unwrap();
        assert_eq!(entry.text.rsplit(['\x07', '8']).next(), Some("ab"));
        assert_eq!(entry.record.unwrap().time.unwrap().unix_nanos(), 1_735_787_045_678_000_000);
    }
}

#[test]
fn groups_are_inside_the_agents_phases() {
    let job = summary(
        "~~~ Running commands; --- :go: Test; --- PASS: TestA (0.00s); --- a/oven.go; +++ b/oven.go; +++ Ship; ~~~ Uploading artifacts",
    );
    let steps: Vec<_> =
        job.steps.iter().map(|it| (it.depth, &*it.name, it.seconds.unwrap())).collect();
    assert_eq!(
        steps,
        [
            (0, "Running commands", 6.0),
            (1, ":go: Test", 4.0),
            (1, "Ship", 1.0),
            (0, "Uploading artifacts", 0.0)
        ]
    );
}

#[test]
fn the_commands_failure_outlasts_later_hooks() {
    let job = summary(&format!(
        "~~~ Running commands; --- Bake; no flour; {FAILED}; ~~~ Running local post-command hook; error: no mail; \
         🚨 Error: the local post-command hook exited with status 1; ^^^ +++"
    ));
    assert_eq!(blame(&job), (Outcome::Failure, Some(2), Some("Bake"), "no flour"));
}

#[test]
fn a_hook_or_the_checkout_can_fail_the_job() {
    let job = summary(
        "~~~ Running global pre-command hook; no token; 🚨 Error: The global pre-command hook exited with status 3",
    );
    assert_eq!(
        blame(&job),
        (Outcome::Failure, Some(3), Some("Running global pre-command hook"), "no token")
    );
    let job = summary(
        "~~~ Preparing working directory; fatal: no such ref; 🚨 Error: fetching: exit status 128",
    );
    assert_eq!(
        blame(&job),
        (Outcome::Failure, Some(128), Some("Preparing working directory"), "fatal: no such ref")
    );
}

#[test]
fn a_signal_is_a_cancel_only_if_the_agent_was_told() {
    let signal = "🚨 Error: The command was interrupted by a signal: signal: terminated; ^^^ +++";
    assert_eq!(summary(&format!("~~~ Running commands; {signal}")).outcome, Outcome::Failure);
    let job = summary(&format!(
        "~~~ Running commands; # Received cancellation signal, interrupting; {signal}"
    ));
    assert_eq!(job.outcome, Outcome::Cancelled);
}

#[test]
fn no_part_of_a_log_reads_as_a_pass() {
    let lines = [
        "~~~ Preparing working directory",
        "~~~ Running commands",
        "🚨 Error: a plugin's own words",
        "oven.c:3:5: error: tolerated",
        "~~~ Running global pre-exit hook",
    ];
    for end in 1..=lines.len() {
        let job = summary(&lines[..end].join("; "));
        assert_eq!((job.outcome, job.complete), (Outcome::Unknown, end == lines.len()));
        assert_eq!(job.steps.last().unwrap().outcome, Outcome::Unknown);
        assert!(job.causes.is_empty() || !job.complete);
    }
}
