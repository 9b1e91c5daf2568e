//! The systems that are one grammar each. In these logs, `; ` stands for a line's end.

#![cfg(all(feature = "systems", feature = "tools"))]

use cilog_core::Outcome::{self, Cancelled, Failure, Infra, Skipped, Success, Timeout, Unknown};
use cilog_core::Summary;

fn jobs(log: &str) -> Vec<Summary> {
    cilog_formats::registry().summarize(log.replace("; ", "\n").as_bytes())
}

/// The outcome, the exit code, the failed step and the first cause. What is absent is empty.
#[track_caller]
fn check(format: &str, log: &str, expected: (Outcome, Option<i64>, &str, &str)) {
    let [job] = &jobs(log)[..] else { panic!("not one job:\n{log}") };
    let cause = job.causes.first().map_or("", |cause| cause.text.trim());
    let found = (job.outcome, job.exit_code, job.failed_step.as_deref().unwrap_or(""), cause);
    assert_eq!((&*job.format, found), (format, expected), "{log}");
}

/// A log that passes, and does not once its last `closing_lines` or more are cut off.
#[track_caller]
fn check_pass(format: &str, log: &str, closing_lines: usize) {
    check(format, log, (Success, None, "", ""));
    let lines: Vec<&str> = log.split("; ").collect();
    for kept in 1..=lines.len() - closing_lines {
        assert_ne!(
            jobs(&lines[..kept].join("; "))[0].outcome,
            Success,
            "after {}",
            lines[kept - 1]
        );
    }
}

#[test]
fn act_gives_each_job_its_own_result() {
    let log = "[CI/a ] ⭐ Run Main Lint; [CI/bb] ⭐ Run Main Test; [CI/a ]   | too thin; [CI/bb]   | warm; \
               [CI/a ]   ❌  Failure - Main Lint [1.5s]; [CI/a ] exitcode '3': failure; [CI/a ] 🏁  Job failed; \
               [CI/c ] 🚧  Skipping unsupported platform -- Try; [CI/bb]   ✅  Success - Main Test; [CI/bb] 🏁  Job succeeded; Error: Job 'a' failed";
    let jobs = jobs(log);
    let found: Vec<_> =
        jobs.iter().map(|job| (job.job.as_deref().unwrap(), job.outcome, job.exit_code)).collect();
    assert_eq!(
        found,
        [("CI/a", Failure, Some(3)), ("CI/bb", Success, None), ("CI/c", Skipped, None)]
    );
    assert_eq!((&*jobs[0].causes[0].text, jobs[0].steps[0].seconds), ("too thin", Some(1.5)));
}

#[test]
fn act_s_steps_can_be_scripts_tolerated_or_out_of_time() {
    let act = |log: &str| {
        format!("@⭐ Run Set up job; @  ✅  Success - Set up job; {log}").replace('@', "[CI/a] ")
    };
    let script = "@⭐ Run Main cd x; [ -d /tmp ] || echo error: gone; @  | too thin; @  ❌  Failure - Main cd x; [ -d /tmp ] || echo error: gone;  [4ms]";
    check(
        "act",
        &act(&format!("{script}; @exit status 2; @🏁  Job failed")),
        (Failure, Some(2), "cd x", "too thin"),
    );
    let tolerated =
        "@⭐ Run Main A; @  | error: gone; @Failed but continue next step; @  ❌  Failure - Main A";
    check_pass("act", &act(&format!("{tolerated}; @🏁  Job succeeded")), 1);
    let late =
        "@⭐ Run Main A; @  ❌  Failure - Main A; @context deadline exceeded; @🏁  Job failed";
    check("act", &act(late), (Timeout, None, "A", "context deadline exceeded"));
    check(
        "act",
        "[CI/a] 🚀  Start image=x; Error: no engine",
        (Failure, None, "", "Error: no engine"),
    );
}

fn codebuild(log: &str) -> String {
    format!("@Waiting for agent ping; @Entering phase BUILD; @Running command make; {log}")
        .replace('@', "[Container] 2025/01/02 03:04:05 ")
}

#[test]
fn codebuild_passes_only_with_its_last_phase() {
    let log = "@Phase complete: BUILD State: SUCCEEDED; @Entering phase POST_BUILD; @Phase complete: POST_BUILD State: SUCCEEDED";
    check_pass("codebuild", &codebuild(log), 1);
    check("codebuild", &codebuild(&format!("{log}; @Expanding out.zip")), (Unknown, None, "", ""));
    let upload = "@Expanding out.zip; @Phase complete: UPLOAD_ARTIFACTS State: FAILED; @Phase context status code: CLIENT_ERROR Message: no match";
    check(
        "codebuild",
        &codebuild(&format!("{log}; {upload}")),
        (Failure, None, "UPLOAD_ARTIFACTS", "no match"),
    );
}

#[test]
fn codebuild_s_report_of_a_command_can_span_lines() {
    let log = "too thin; @Command did not exit successfully if x; then fail; fi;  exit status 3; @Phase complete: BUILD State: FAILED";
    check("codebuild", &codebuild(log), (Failure, Some(3), "make", "too thin"));
}

#[test]
fn codebuild_s_exports_read_as_its_text_does() {
    let log = codebuild(
        "too thin; @Command did not exit successfully make exit status 2; @Phase complete: BUILD State: FAILED",
    );
    let each_line = |form: &str| {
        log.split("; ").map(|line| form.replace('$', line)).collect::<Vec<_>>().join("; ")
    };
    let csv = format!("timestamp,message; {}", each_line("1735787045000,\"$; \""));
    let json = each_line(
        "  {;    \"timestamp\": 1735787045000,;    \"message\": \"$\\n\",;    \"ingestionTime\": 1;   },",
    );
    for export in [csv, format!("{{;  \"events\": [; {json};  ]; }}")] {
        check("codebuild", &export, (Failure, Some(2), "make", "too thin"));
    }
}

fn cloudbuild(log: &str) -> String {
    format!("starting build \"01234567-89ab-cdef-0123-456789abcdef\"; FETCHSOURCE; BUILD; {log}")
}

#[test]
fn cloud_build_blames_the_step_whose_number_it_names() {
    let log = "Starting Step #0; Starting Step #1; Step #0: too thin; Step #1: warm; Finished Step #0; Finished Step #1; ERROR; \
               ERROR: build step 0 \"x\" failed: step exited with non-zero status: 3";
    check("cloudbuild", &cloudbuild(log), (Failure, Some(3), "Step #0", "too thin"));
    let alone =
        "too thin; ERROR; ERROR: build step 0 \"x\" failed: step exited with non-zero status: 3";
    check("cloudbuild", &cloudbuild(alone), (Failure, Some(3), "BUILD", "too thin"));
}

#[test]
fn cloud_build_s_words_count_only_in_their_place() {
    check_pass("cloudbuild", &cloudbuild("DONE; ERROR; PUSH; DONE"), 1);
    check(
        "cloudbuild",
        &cloudbuild("Starting Step #0; TIMEOUT; ERROR: context deadline exceeded"),
        (Timeout, None, "Step #0", "TIMEOUT"),
    );
    let push = "PUSH; denied: no access; ERROR; ERROR: error pushing image \"x\": step exited with non-zero status: 1";
    check("cloudbuild", &cloudbuild(push), (Failure, Some(1), "PUSH", "denied: no access"));
}

fn hosted_netlify(log: &str) -> String {
    let log =
        format!("build-image version: 1; Netlify Build; build.command from netlify.toml; {log}");
    format!("9:42:52 PM: {}", log.replace("; ", "; 9:42:53 PM: "))
}

#[test]
fn netlify_s_host_must_deploy_what_has_built() {
    let built = "(build.command completed in 1s); Netlify Build Complete";
    check_pass("netlify", &hosted_netlify(&format!("{built}; Site is live ✨")), 1);
    check_pass("netlify", &format!("Netlify Build; build.command from netlify.toml; {built}"), 1);
    let refusal = "Failed during stage 'deploying site': no files";
    check("netlify", &hosted_netlify(&format!("{built}; {refusal}")), (Failure, None, "", refusal));
    let skip = "Failed during stage 'checking build content for changes': Canceled build due to no content change";
    check("netlify", &hosted_netlify(skip), (Cancelled, None, "", skip));
}

#[test]
fn a_netlify_plugin_can_fail_alone_or_fail_the_build() {
    let log = "Netlify Build; ./plug (onBuild event); Plugin \"./plug\" failed;   Error message;   Error: no index;   Resolved config;   onError: fail";
    check("netlify", log, (Failure, None, "./plug (onBuild event)", "Error: no index"));
    check("netlify", &format!("{log}; Netlify Build Complete"), (Success, None, "", ""));
}

fn vercel(log: &str) -> String {
    format!("Running build in Cleveland, USA (East) – cle1; Running \"npm run build\"; {log}")
}

#[test]
fn only_vercel_s_own_error_ends_its_log() {
    check_pass(
        "vercel",
        &vercel(
            "Error: no font; Build Completed in /vercel/output [3s]; Deploying outputs...; Deployment completed",
        ),
        1,
    );
    let error = "Error: No Output Directory named \"public\" found";
    check(
        "vercel",
        &vercel(&format!("{error}; ; Exiting build container")),
        (Failure, None, "npm run build", error),
    );
    assert_eq!(jobs(&vercel("Error: no font; compiling"))[0].outcome, Unknown);
}

#[test]
fn a_build_that_vercel_prints_twice_counts_once() {
    let log = vercel("too thin; Error: Command \"npm run build\" exited with 2");
    let twice = format!("Building: {}; {log}", log.replace("; ", "; Building: "));
    check("vercel", &twice, (Failure, Some(2), "npm run build", "too thin"));
    assert_eq!(jobs(&twice)[0].steps.len(), 1);
}

fn obs(log: &str) -> String {
    format!("@Using BUILD_ROOT=/root; @----- building oven.spec (user abuild); @Executing(%build): sh; {log}").replace('@', "[    3s] ")
}

#[test]
fn obs_fails_after_rpmbuild_or_without_it() {
    let last =
        |word| format!("@worker7 {word} \"build oven.spec\" at Thu Jan  2 03:04:05 UTC 2025.");
    check_pass("obs", &obs(&format!("@Wrote: /RPMS/oven.rpm; {}", last("finished"))), 1);
    let lint = "oven.x86_64: E: wrong-interpreter (Badness: 9000) /usr/bin/oven";
    check(
        "obs",
        &obs(&format!("@RPMLINT report:; @{lint}; @1 packages checked; {}", last("failed"))),
        (Failure, None, "RPMLINT report", lint),
    );
    let stuck = "Job seems to be stuck here, killed. (after 5400 seconds of inactivity)";
    check("obs", &obs(stuck), (Timeout, None, "%build", stuck));
    let full = "worker7 ran out of disk space. Please try again.";
    check("obs", &obs(&format!("{}; @{full}", last("failed"))), (Infra, None, "%build", full));
}

fn sbuild(log: &str) -> String {
    let rule = format!("+{}+", "-".repeat(78));
    let boxed = |line: &str| {
        line.strip_prefix('#')
            .map_or(line.to_owned(), |title| format!("{rule}; | {title:76} |; {rule}"))
    };
    let lines: Vec<_> = log.split("; ").map(boxed).collect();
    format!("sbuild (Debian sbuild) 0.85.0 (04 January 2023) on host; {}", lines.join("; "))
}

#[test]
fn sbuild_blames_the_section_before_its_clean_up() {
    check_pass(
        "sbuild",
        &sbuild(
            "#Build; Status: successful; #Cleanup; #Summary; Build-Time: 3; Status: successful",
        ),
        1,
    );
    let log = "#Fetch source files; too old; #Cleanup; Purging; #Summary; Fail-Stage: fetch-src; Status: failed";
    check("sbuild", &sbuild(log), (Failure, None, "Fetch source files", "too old"));
    let killed = "E: Build killed with signal TERM after 150 minutes of inactivity";
    check(
        "sbuild",
        &sbuild(&format!("#Build; {killed}; #Summary; Status: attempted")),
        (Timeout, None, "Build", killed),
    );
}

#[test]
fn launchpad_states_no_result_for_a_recipe() {
    let launchpad = |log: &str| {
        format!("@builder-prep; @buildrecipe 7; {log}; @in-target scan-for-processes")
            .replace('@', "RUN: /usr/share/launchpad-buildd/bin/")
    };
    check_pass("sbuild", &launchpad("dpkg-genchanges: info: including full source code"), 1);
    check(
        "sbuild",
        &launchpad("brz: ERROR: no branch"),
        (Failure, None, "buildrecipe", "brz: ERROR: no branch"),
    );
    check(
        "sbuild",
        &launchpad(&sbuild("#Build; E: not so; #Summary; Status: successful")),
        (Success, None, "", ""),
    );
}

fn zuul(log: &str) -> String {
    let log = format!(
        "Job console starting; RUN START: [trusted : a.yaml@main]; PLAY [all]; TASK [Bake]; {log}"
    );
    format!("2025-01-02 03:04:05.000000 | {}", log.replace("; ", "; 2025-01-02 03:04:06.000000 | "))
}

#[test]
fn zuul_passes_only_once_its_log_is_uploaded() {
    let end = "RUN END RESULT_NORMAL: [trusted : a.yaml@main]; POST-RUN START: [trusted : b.yaml@main]; TASK [upload-logs : Upload]";
    let recap =
        |failed| format!("PLAY RECAP; n | ok: 1 changed: 0 unreachable: 0 failed: {failed}; {end}");
    check_pass("zuul", &zuul(&format!("n | ok; {}", recap(0))), 1);
    // A `rescue` has made up for this failure.
    check_pass("zuul", &zuul(&format!("n | ERROR; TASK [Mend]; n | ok; {}", recap(0))), 1);
    let failure = format!("n | too thin; n | ERROR; n | {{; n |   \"rc\": 2; n | }}; {}", recap(1));
    check("zuul", &zuul(&failure), (Failure, Some(2), "Bake", "too thin"));
    let late = zuul("RUN END RESULT_TIMED_OUT: [trusted : a.yaml@main]");
    assert_eq!(jobs(&late)[0].outcome, Timeout);
}

#[test]
#[cfg(all(feature = "buildkite", feature = "jenkins"))]
fn a_job_that_runs_one_of_these_tools_stays_one_job_of_its_own_system() {
    let outputs = [
        cloudbuild("PUSH; DONE"),
        vercel("Deployment completed"),
        sbuild("#Build"),
        "Netlify Build; Netlify Build Complete".into(),
    ];
    for output in outputs {
        let buildkite = format!(
            "~~~ Preparing working directory; ~~~ Running commands; $ deploy; a; {output}; 🚨 Error: The command exited with status 1"
        );
        let jenkins =
            format!("Started by timer; [Pipeline] sh; + deploy; a; {output}; Finished: FAILURE");
        for (format, log) in [("buildkite", buildkite), ("jenkins", jenkins)] {
            let found: Vec<_> =
                jobs(&log).into_iter().map(|job| (job.format, job.outcome)).collect();
            assert_eq!(found, [(format.to_owned(), Failure)], "{log}");
        }
    }
}
