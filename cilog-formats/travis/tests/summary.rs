//! Summaries of small made-up logs.

use cilog_core::{Outcome, Registry, Summary};
use cilog_travis::Travis;

const START: &str = "travis_fold:start:system_info\rBuild system information\nBuild id: 7\ntravis_fold:end:system_info\r\n";
const PASSED: &str = "\nDone. Your build exited with 0.\n";
const FAILED: &str = "\nDone. Your build exited with 1.\n";

/// `<` starts a timer, and `>` ends one after two seconds.
fn summary(parts: &[&str]) -> Summary {
    let end = "travis_time:end:0a:start=1000000000,finish=3000000000,duration=2000000000\r\x1b[0K";
    let log = parts.concat().replace('<', "travis_time:start:0a\r\x1b[0K").replace('>', end);
    Registry::new().with::<Travis>().summarize(log.as_bytes()).remove(0)
}

fn blame(job: &Summary) -> (Outcome, Option<&str>, Option<i64>) {
    (job.outcome, job.failed_step.as_deref(), job.exit_code)
}

fn ranges(job: &Summary) -> Vec<(&str, usize, usize)> {
    job.steps.iter().map(|step| (&*step.name, step.first_line, step.last_line)).collect()
}

#[test]
fn the_first_command_that_fails_is_blamed() {
    let job = summary(&[
        "<$ a\nout\n>The command \"a\" exited with 2.\n",
        "<$ b\n>The command \"b\" exited with 3.\n",
        "<$ c\n>The command \"c\" exited with 0.\n",
        FAILED,
    ]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("a"), Some(2)));
    assert_eq!(ranges(&job), [("a", 1, 3), ("b", 4, 5), ("c", 6, 7)]);
    let outcomes: Vec<_> = job.steps.iter().map(|step| step.outcome).collect();
    assert_eq!(outcomes, [Outcome::Failure, Outcome::Failure, Outcome::Success]);
}

#[test]
fn only_a_log_that_is_done_passes() {
    let script = "<$ a\n>The command \"a\" exited with 0.\n";
    let (whole, cut) = (summary(&[START, script, PASSED]), summary(&[START, script]));
    assert_eq!((whole.outcome, whole.complete), (Outcome::Success, true));
    assert_eq!((cut.outcome, cut.complete), (Outcome::Unknown, false));
}

#[test]
fn a_timer_times_only_its_own_command() {
    let job = summary(&["<$ a\nno line end>$ b\n<>\n"]);
    let seconds: Vec<_> = job.steps.iter().map(|step| step.seconds).collect();
    assert_eq!(seconds, [Some(2.0), None]);
}

#[test]
fn a_tool_that_echoes_or_times_commands_starts_no_step() {
    let job = summary(&["<$ a\n$ b\n<$ c\n>$ d\n>The command \"a\" exited with 1.\n"]);
    assert_eq!(ranges(&job), [("a", 1, 5)]);
}

#[test]
fn a_log_without_timers_has_steps() {
    let job = summary(&["$ a\n$ b\nout\n\nThe command \"b\" exited with 4.\n", FAILED]);
    assert_eq!(ranges(&job), [("a", 1, 1), ("b", 2, 5)]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("b"), Some(4)));
}

#[test]
fn markers_whose_returns_became_line_ends_still_count() {
    let job = summary(&["<\n$ a\n$ b\n>\n\nThe command \"a\" exited with 1.\n"]);
    assert_eq!((ranges(&job), job.steps[0].seconds), (vec![("a", 2, 6)], Some(2.0)));
}

#[test]
fn an_errored_job_is_complete_without_a_done_line() {
    let report = ">The command \"a\" failed and exited with 5 during .\n";
    let job = summary(&[START, "<$ a\n", report, "\nYour build has been stopped.\n"]);
    assert_eq!((blame(&job), job.complete), ((Outcome::Failure, Some("a"), Some(5)), true));
}

#[test]
fn a_command_of_several_lines_is_blamed_by_its_last() {
    let report = ">The command \"if a; then\n  echo \"b\" c\nfi\" exited with 6.\n";
    let job = summary(&["<$ if a; then\n", report, FAILED]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("if a; then"), Some(6)));
}

#[test]
fn quotes_and_markers_inside_a_command_are_its_text() {
    let script = "echo \"a\" travis_fold:end:b";
    let job = summary(&["<$ ", script, "\n>The command \"", script, "\" exited with 1.\n"]);
    assert_eq!(job.failed_step.as_deref(), Some(script));
}

#[test]
fn a_retry_that_passes_is_not_blamed() {
    let retried = "<$ a\nThe command \"a\" failed. Retrying, 2 of 3.\n>";
    let job = summary(&[retried, "<$ b\n>The command \"b\" exited with 2.\n", retried, FAILED]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("b"), Some(2)));
}

#[test]
fn commands_after_the_script_never_decide() {
    let after = "travis_fold:start:after_script.1\r<$ a\n>The command \"a\" exited with 9.\n";
    assert_eq!(blame(&summary(&[after])), (Outcome::Unknown, None, None));
}

#[test]
fn output_that_travis_wait_held_back_is_in_the_step() {
    let job =
        summary(&["<$ w\nThe command a exited with 2.\nout\n>The command \"w\" exited with 2.\n"]);
    assert_eq!(ranges(&job), [("w", 1, 4)]);
}

#[test]
fn a_limit_is_the_first_cause() {
    for (message, outcome) in [
        ("No output has been received in the last 10m0s", Outcome::Timeout),
        ("The job exceeded the maximum time limit for jobs", Outcome::Timeout),
        ("The job exceeded the maximum log length", Outcome::Failure),
    ] {
        let job = summary(&["<$ a\n", message]);
        assert_eq!((blame(&job), job.causes[0].line), ((outcome, Some("a"), None), 2));
    }
}

#[test]
fn a_failed_package_check_is_blamed_and_not_the_dump_of_its_logs() {
    let job = summary(&["<$ R CMD check a\n><$ cat log\n>R CMD check failed\n"]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("R CMD check a"), None));
}

#[test]
fn the_dump_and_the_checkout_give_facts() {
    let clone = "<$ git clone --depth=5 --branch=main https://example.com/a.git a\n>Job id: 9\n";
    let facts = serde_json::to_value(summary(&[START, clone]).facts).unwrap();
    let expected = serde_json::json!({
        "build_id": "7", "ref": "main", "repository": "https://example.com/a.git"
    });
    assert_eq!(facts, expected);
}

#[test]
fn r_cmd_check_is_blamed_and_not_the_commands_that_print_its_logs() {
    let job = summary(&[
        "travis_fold:start:R-check\r<$ R CMD check\nout\n>travis_fold:end:R-check\r\n",
        "travis_fold:start:fail\r<$ cat\nout\n>travis_fold:end:fail\r\n",
        "R CMD check failed\n",
    ]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("R CMD check"), None));
}

#[test]
fn a_set_up_that_refuses_the_job_fails_it_and_blames_no_command() {
    for message in [
        "Please override the script: key in your file.",
        "Operating system not supported: plan9",
        "\"0.x\" is either an invalid version of \"mono\" or unknown.",
        "GHC 99 not found. Terminating.",
        "oraclejdk10 is deprecated. See https://www.oracle.com/a",
        "gems/a.rb not found, cannot continue",
        "The language 'a' is currently unsupported on the Windows Build Environment.",
        "There was an error in the .travis.yml file from which we could not recover.",
        "Failed to connect to the Vault instance.",
    ] {
        let job = summary(&[START, "<$ a\n>", message]);
        assert_eq!((blame(&job), job.complete), ((Outcome::Failure, None, None), true));
        assert_eq!(job.causes[0].text, message);
        assert_eq!(summary(&[START, "<$ a\n", message]).outcome, Outcome::Unknown);
    }
}

#[test]
fn a_set_up_that_gives_up_after_a_command_blames_it() {
    for (command, after) in [
        ("curl a", "Unable to download 9.9 archive. It may not exist.\n<$ after\n>"),
        ("git clone a", "Failed to clone from GitHub.\nall is well\n"),
        ("nvm install 99", "<$ tail log\n>`nvm install` failed\n"),
        ("R CMD check a", "<$ cat log\n>Found warnings, treating as errors (as requested).\n"),
    ] {
        let job = summary(&[START, "<$ ", command, "\nno luck\n>", after]);
        assert_eq!((blame(&job), job.complete), ((Outcome::Failure, Some(command), None), true));
    }
}

#[test]
fn the_services_own_faults_are_not_the_jobs() {
    let no_script = summary(&["An error occurred while generating the build script.\n"]);
    let no_config = summary(&[START, "Could not fetch .travis.yml from GitHub.\n"]);
    assert_eq!((no_script.outcome, no_config.outcome), (Outcome::Infra, Outcome::Infra));
}

#[test]
fn a_job_that_makes_an_image_has_its_own_last_line() {
    assert_eq!(summary(&[START, "Build done with result: 0\n"]).outcome, Outcome::Success);
    assert_eq!(summary(&[START, "Build done with result: 1\n"]).outcome, Outcome::Failure);
}

#[test]
fn the_command_that_failed_first_is_blamed_for_a_later_stop() {
    let stop = "The command \"b\" failed and exited with 9 during .\n";
    for (command, after) in [
        ("git clone a", "The command \"git clone a\" failed 3 times.\n>$ cd a\n$ b\nout\n"),
        ("apt-get a", ">travis_fold:start:apt-get.diagnostics\r\n$ cat log\nout\n"),
    ] {
        let job = summary(&[START, "<$ ", command, "\nno luck\n", after, stop]);
        assert_eq!(blame(&job), (Outcome::Failure, Some(command), Some(9)));
        assert_eq!(job.causes[0].text, "no luck");
    }
}

#[test]
fn a_commands_own_fold_may_have_the_name_of_one_of_traviss() {
    for fold in ["system_info", "after_script"] {
        let report = "\r\nno luck\n>The command \"a\" exited with 2.\n";
        let job = summary(&[START, "<$ a\ntravis_fold:start:", fold, report, FAILED]);
        assert_eq!(blame(&job), (Outcome::Failure, Some("a"), Some(2)));
        assert_eq!(job.causes[0].text, "no luck");
    }
}

#[test]
fn every_spelling_of_a_checkout_gives_the_facts() {
    let commit = "c".repeat(64);
    for get in [
        "$ git clone  --branch=main url a\n",
        "$ GIT_TRACE=true git clone --branch=main url a\n",
        "$ git -C a remote add origin url\n$ git -C a pull origin main --depth=5\n",
    ] {
        let job =
            summary(&["travis_fold:start:git.checkout\r\n", get, "$ git checkout -qf ", &commit]);
        let expected = serde_json::json!({ "commit": commit, "ref": "main", "repository": "url" });
        assert_eq!(serde_json::to_value(job.facts).unwrap(), expected);
    }
}

#[test]
fn a_clone_of_the_jobs_own_gives_no_facts() {
    let job = summary(&["travis_fold:start:install\r<$ git clone url\n>"]);
    assert_eq!(serde_json::to_value(job.facts).unwrap(), serde_json::json!({}));
}
