//! Output that was captured inside a job, and what is printed there.

use serde_json::json;

use crate::support::cilog;

const BROKEN: &[u8] = b"src/a,b.c:3:5: error: 100% cold\n    3 | heat();\n      |     ^\n";

#[test]
fn the_caller_gives_the_name_and_the_exit_code() {
    let job = |code| {
        let run = cilog(&["summary", "--json", "--name", "bake", "--exit-code", code], BROKEN);
        let job = &run.json()[0];
        json!([job["job"], job["outcome"], job["exit_code"], job["causes"][0]["line"], run.stderr])
    };
    assert_eq!(job("-2"), json!(["bake", "failure", -2, 1, ""]));
    assert_eq!(job("0"), json!(["bake", "success", 0, null, ""]));
}

#[test]
fn an_annotation_has_a_relative_path_and_the_runners_escapes() {
    let printed =
        cilog(&["summary", "--annotations", "--name", "a: b", "--exit-code", "1"], BROKEN).stdout;
    assert_eq!(
        printed,
        "::error file=src/a%2Cb.c,line=3,col=5,title=a%3A b%3A cc::src/a,b.c:3:5: error: 100%25 cold%0A%0A\
         src/a,b.c:3:5: error: 100%25 cold%0A    3 | heat();%0A      |     ^\n"
    );
    let outside =
        cilog(&["summary", "--annotations"], b"/usr/include/a.h:3:5: error: cold\n").stdout;
    assert!(outside.starts_with("::error title="), "{outside}");
}

#[test]
fn annotations_stay_within_a_steps_limit() {
    let log: String =
        (1..=25).map(|line| format!("a.c:{line}:1: error: {}\n", "cold ".repeat(390))).collect();
    let run = cilog(&["summary", "--annotations", "--exit-code", "1"], log.as_bytes());
    assert_eq!(run.stdout.lines().count(), 10);
    assert!(run.stdout.lines().all(|line| line.len() < 4300) && run.stderr.contains("(15)"));
}

#[test]
fn a_nameless_job_on_a_pipe_is_called_standard_input() {
    for command in ["summary", "context"] {
        let shown = cilog(&[command, "--exit-code", "1"], BROKEN).stdout;
        assert!(shown.starts_with("Failed: standard input - "), "{shown}");
    }
}
