//! Summaries of made-up builds. In a pipeline here, `;` ends a line and `>` stands for `[Pipeline] `.

use cilog_core::{Outcome, Registry, Summary};
use cilog_jenkins::Jenkins;

fn summary(log: &str) -> Summary {
    let registry = cilog_tools::add_to(Registry::new().with::<Jenkins>());
    let job = registry
        .summarize(log.replace("; ", "\n").replace('>', "[Pipeline] ").as_bytes())
        .remove(0);
    assert_eq!(job.format, "jenkins");
    job
}

fn pipeline(body: &str, end: &str) -> Summary {
    summary(&format!("Started by timer; >Start of Pipeline; {body}>End of Pipeline; {end}"))
}

fn stage(name: &str, body: &str) -> String {
    format!(">stage; >{{ ({name}); {body}; >}}; >// stage; ")
}

fn blame(job: &Summary) -> (Option<&str>, &str) {
    (job.failed_step.as_deref(), job.causes.first().map_or("", |it| &it.text))
}

fn outcomes(job: &Summary) -> Vec<String> {
    job.steps.iter().map(|it| format!("{} {} {}", it.depth, it.name, it.outcome)).collect()
}

const EXIT: &str = "ERROR: script returned exit code 2; Finished: FAILURE";
const BROKEN: &str = "oven.c:3:5: error: no heat";
const POST: &str = "Declarative: Post Actions";

#[test]
fn each_result_is_an_outcome() {
    for (end, outcome) in [
        ("Finished: SUCCESS", Outcome::Success),
        ("Finished: UNSTABLE", Outcome::Failure),
        ("Finished: FAILURE", Outcome::Failure),
        ("Finished: ABORTED", Outcome::Cancelled),
        ("Finished: NOT_BUILT", Outcome::Skipped),
        ("Superseded by #3; Finished: NOT_BUILT", Outcome::Cancelled),
        ("Timeout has been exceeded; Finished: ABORTED", Outcome::Timeout),
        ("Agent was removed; Finished: ABORTED", Outcome::Infra),
        ("", Outcome::Unknown),
    ] {
        let job = pipeline("", end);
        assert_eq!((job.outcome, job.complete), (outcome, !end.is_empty()), "{end}");
        assert!(job.causes.iter().all(|it| !it.text.starts_with("Finished")), "{end}");
    }
}

#[test]
fn the_stage_before_the_post_section_is_blamed() {
    let stages = [
        stage("Build", ">sh; + make; error: tolerated"),
        stage("Bake", ">sh; + bake; the oven is cold; Post stage; >sh; + tidy; error: no lock"),
        stage("Ship", "Stage \"Ship\" skipped due to earlier failure(s)"),
        stage(POST, ">echo; ERROR: the build failed!; >sh; + mail; fatal: no mail"),
    ];
    let job = pipeline(&stages.concat(), EXIT);
    assert_eq!((blame(&job), job.exit_code), ((Some("Bake"), "the oven is cold"), Some(2)));
    assert_eq!(outcomes(&job)[..3], ["0 Build success", "0 Bake failure", "0 Ship skipped"]);
}

#[test]
fn a_post_section_is_blamed_for_its_own_error() {
    let post = ">sh; + mail; no stamp; Error when executing always post condition:; hudson.AbortException: script returned exit code";
    let job = |code| {
        pipeline(
            &(stage("Build", ">sh; + make; built") + &stage(POST, &format!("{post} {code}"))),
            EXIT,
        )
    };
    assert_eq!(blame(&job(2)), (Some(POST), "no stamp"));
    assert_eq!(blame(&job(7)), (Some("Build"), "built"));
}

#[test]
fn a_scripted_pipeline_may_tidy_up_in_a_later_stage() {
    let job = pipeline(
        &(stage("Build", &format!(">sh; + make; {BROKEN}")) + &stage("Tidy", ">sh; + rm lock")),
        EXIT,
    );
    assert_eq!(blame(&job), (Some("Build"), BROKEN));
}

#[test]
fn an_error_that_is_no_scripts_is_the_cause() {
    for error in
        ["ERROR: the gate is shut", "groovy.lang.MissingPropertyException: No such property: oven"]
    {
        let stages = stage("Gate", ">sh; + true; >error") + &stage(POST, ">echo; Error: it failed");
        let job = pipeline(&stages, &format!("{error}; Finished: FAILURE"));
        assert_eq!((blame(&job), job.exit_code), ((Some("Gate"), error), None));
    }
}

#[test]
fn a_caught_error_is_blamed_only_for_want_of_another() {
    let caught = format!(
        ">catchError; >{{; >sh; {BROKEN}; >}}; ERROR: script returned exit code 1; >// catchError"
    );
    let stages =
        stage("Lint", &caught) + &stage("Bake", "Post stage") + &stage("Ship", ">sh; no ship");
    assert_eq!(blame(&pipeline(&stages, EXIT)), (Some("Ship"), "no ship"));
    let job = pipeline(&stages, "Finished: UNSTABLE");
    assert_eq!((blame(&job), job.exit_code), ((Some("Lint"), BROKEN), Some(1)));
    assert!(pipeline(&stages, "Finished: SUCCESS").causes.is_empty());
}

#[test]
fn an_attempt_that_is_retried_gives_no_cause() {
    let retry = format!(
        ">retry; >{{; >sh; {BROKEN}; >}}; ERROR: script returned exit code 1; Retrying; >{{; >sh; no flour; >}}; >// retry"
    );
    assert_eq!(blame(&pipeline(&stage("Bake", &retry), EXIT)), (Some("Bake"), "no flour"));
}

#[test]
fn the_first_branch_to_fail_is_blamed() {
    let branches = format!(
        ">parallel; >{{ (Branch: a); >{{ (Branch: b (arm)); >{{ (Branch: c); >stage; >{{ (a); >stage; >{{ (b (arm)); >sh; >sh; \
         {BROKEN}; >}}; >// stage; >}}; Failed in branch b (arm); >}}; >// stage; >}}; >}}; Failed in branch c; >// parallel"
    );
    let job = pipeline(&(stage("Test", &branches) + &stage(POST, ">echo; bye")), EXIT);
    assert_eq!(blame(&job), (Some("b (arm)"), BROKEN));
    assert_eq!(
        outcomes(&job)[..4],
        ["0 Test failure", "1 a success", "1 b (arm) failure", "1 c failure"]
    );
    assert_eq!(job.steps[4].depth, 0);
}

#[test]
fn a_timeout_is_blamed_on_the_stage_that_it_stopped() {
    let stages = stage("Bake", ">sh; + bake; Cancelling nested steps due to timeout")
        + &stage(POST, ">sh; + tidy");
    let job = pipeline(&stages, "Timeout has been exceeded; Finished: ABORTED");
    assert_eq!(blame(&job), (Some("Bake"), "Timeout has been exceeded"));
}

#[test]
fn a_freestyle_job_blames_its_first_failed_step() {
    let job = summary(
        "Started by timer; Building in workspace /w; [w] $ /bin/sh -xe /tmp/jenkins1.sh; + bake; no flour; \
         Build step 'Execute shell' marked build as failure; Archiving artifacts; ERROR: no artifacts; Finished: FAILURE",
    );
    assert_eq!(blame(&job), (Some("Execute shell"), "no flour"));
}

#[test]
fn a_maven_job_blames_maven() {
    let job = summary(
        "Started by timer; Parsing POMs; [w] $ java -cp agent.jar; Executing Maven:  -B install; [INFO] BUILD FAILURE; \
         [ERROR] /w/Oven.java:[3,5] cannot find symbol; channel stopped; Archiving artifacts; ERROR: no artifacts; Finished: FAILURE",
    );
    assert_eq!(blame(&job), (Some("Maven"), "[ERROR] /w/Oven.java:[3,5] cannot find symbol"));
}

#[test]
fn each_of_timestampers_forms_gives_times() {
    for [first, last] in [
        ["[2025-01-02T03:04:05.000Z] ", "[2025-01-02T03:05:05.000Z] "],
        ["23:59:30  ", "00:00:30  "],
        ["03:04:05 ", "03:05:05 "],
        ["00:00:00.000  ", "00:01:00.000  "],
        ["0.000  ", "60.000  "],
        ["2025-01-02 03:04:05  ", "2025-01-02 03:05:05  "],
    ] {
        let job = summary(&format!("{first}Started by timer; {last}Finished: SUCCESS"));
        assert_eq!(job.seconds, Some(60.0), "{first}");
    }
    assert_eq!(
        summary("Started by timer; 03:04:05 a; 03:05:05 b; Finished: SUCCESS").seconds,
        None
    );
}

#[test]
fn console_notes_are_no_text() {
    let note = "\x1b[8mha:////AAAA\x1b[0m";
    let job = summary(&format!(
        "Started by user {note}Ada; {note}>stage; {note}>{{ (Build); Finished: SUCCESS"
    ));
    assert_eq!(outcomes(&job), ["0 Build success"]);
    assert_eq!(job.facts["triggered_by"], cilog_core::Fact::Text("Ada".into()));
}
