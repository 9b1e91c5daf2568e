//! `cilog show`, `--job`, and the budgets of the other answers.

use std::fs;

use serde_json::Value;

use crate::report::{EXIT, pytest, run_log};
use crate::summary::{failed_job, gha, output_for};
use crate::support::{self, cilog, example, pack};

fn show(args: &[&str], log: &[u8]) -> String {
    let run = cilog(&[&["show"], args].concat(), log);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout
}

fn counting(count: usize) -> Vec<u8> {
    (1..=count).map(|number| format!("loaf {number}\n")).collect::<String>().into()
}

fn job(name: &str, output: &str) -> Vec<u8> {
    String::from_utf8(run_log(0, 1, &[("pytest", 1, output)]))
        .unwrap()
        .replace("name: test", &format!("name: {name}"))
        .into()
}

#[test]
fn every_line_of_a_context_is_shown_alike_and_every_line_of_a_log_once() {
    for entry in fs::read_dir(support::root().join("examples/logs")).unwrap() {
        let log = fs::read(entry.as_ref().unwrap().path()).unwrap();
        let shown = show(&[], &log);
        let numbers = shown
            .lines()
            .map(|line| line[2..].split_once('|').unwrap().0.parse::<usize>().unwrap());
        assert!(numbers.eq(1..=String::from_utf8_lossy(&log).lines().count()), "{entry:?}");
        for line in cilog(&["context", "--bytes", "100000"], &log).stdout.lines() {
            if line.split_once('|').is_some_and(|(start, _)| {
                start.trim_start_matches(['>', ' ']).parse::<usize>().is_ok()
            }) && !line.ends_with('…')
            {
                assert!(shown.lines().any(|other| other[1..] == line[1..]), "{entry:?}: {line}");
            }
        }
    }
}

#[test]
fn lines_are_chosen_by_number_by_step_and_by_search() {
    let log = counting(30);
    assert_eq!(show(&["--lines", "29-"], &log), "  29| loaf 29\n  30| loaf 30\n");
    assert_eq!(show(&["--around", "1", "-C", "1"], &log), "> 1| loaf 1\n  2| loaf 2\n");
    assert_eq!(
        show(&["--grep", "f (9|1[05])$", "-C", "1"], &log),
        "  8| loaf 8\n> 9| loaf 9\n> 10| loaf 10\n  11| loaf 11\n[… 2 lines]\n  14| loaf 14\n> 15| loaf 15\n  16| loaf 16\n"
    );
    assert!(cilog(&["show", "--lines", "40-50"], &log).stderr.contains("the last line is line 30"));
    assert!(cilog(&["show", "--grep", "cake"], &log).stderr.contains("no line matches"));
    assert_eq!(cilog(&["show", "--grep", "("], &log).status, Some(2));

    let step = show(&["--step", "cargo test"], &example("gha"));
    assert!(step.contains("exit code 101") && !step.contains("runner version"));
    assert_eq!(show(&["--step", "4"], &example("gha")), step);
    let missing = cilog(&["show", "--step", "frost"], &example("gha"));
    assert!(
        missing.status == Some(2) && missing.stderr.contains("4 `Run cargo test --locked`"),
        "{}",
        missing.stderr
    );
}

#[test]
fn following_the_last_line_gives_every_line_once() {
    let (log, mut lines, mut all) = (counting(200), "1-".to_owned(), String::new());
    loop {
        let page = show(&["--bytes", "300", "--lines", &lines], &log);
        assert!(page.len() <= 300);
        let Some((page, command)) = page.split_once("[… go on with: cilog show - --lines ")
        else {
            break all += &page;
        };
        all += page;
        lines = command.strip_suffix(" --bytes 300]\n").unwrap().to_owned();
    }
    assert_eq!(all, show(&[], &log));
    assert!(show(&["--bytes", "9"], &log).len() <= 9);
}

#[test]
fn a_search_is_linear_and_a_cut_line_keeps_its_match() {
    let log = "a".repeat(100_000) + " needle\n";
    assert_eq!(show(&["--grep", "(a*)*b"], log.as_bytes()), "");
    assert!(show(&["--grep", "needle", "--bytes", "999"], log.as_bytes()).ends_with("aa needle\n"));
}

#[test]
fn a_search_cannot_guess_a_secret() {
    assert_eq!(show(&["--grep", "baker:r"], b"cloning https://baker:rye@example.com/oven\n"), "");
}

#[test]
fn each_source_is_a_path_that_gives_the_same_lines() {
    let folder = tempfile::tempdir().unwrap();
    let (red, set_up) =
        (failed_job("error: the oven is cold"), gha(&["Current runner version: '2'"]));
    let members: [(&str, &[u8]); 3] = [
        ("0_bake.txt", &red),
        ("slice/1_Set up job.txt", &set_up),
        ("slice/2_Cut.txt", &gha(&["##[group]Run cut", "##[endgroup]", "error: no knife", EXIT])),
    ];
    fs::write(folder.path().join("run.zip"), pack::zip(&members)).unwrap();
    fs::write(folder.path().join("all.tar"), pack::tar(&[("it's/run.zip", &pack::zip(&members))]))
        .unwrap();
    fs::create_dir_all(folder.path().join("run/slice")).unwrap();
    for (name, bytes) in members {
        fs::write(folder.path().join("run").join(name), bytes).unwrap();
    }
    let jobs = cilog(&["summary", "--json", folder.path().to_str().unwrap()], b"").json();
    assert_eq!(jobs.len(), 6);
    for job in jobs {
        let (source, cause) = (job["source"].as_str().unwrap(), &job["causes"][0]);
        let line = cause["line"].to_string();
        assert_eq!(
            show(&[source, "--lines", &line], b""),
            format!("  {line}| {}\n", cause["text"].as_str().unwrap())
        );
    }
    let missing = cilog(&["show", folder.path().join("run.zip/9_none.txt").to_str().unwrap()], b"");
    assert!(missing.status == Some(2) && missing.stderr.contains("no such log in"));
}

#[test]
fn every_command_takes_only_the_job_that_is_named() {
    let log = [
        job("lint", &pytest(Some("test_salt"))),
        job("Bake (rye)", &pytest(Some("test_crust"))),
        job("pack", ""),
    ]
    .concat();
    for command in ["summary", "context", "show", "tests", "report", "parse"] {
        let printed = cilog(&[command, "--job", "bake"], &log).stdout;
        assert!(
            printed.contains("test_crust") && !printed.contains("test_salt"),
            "{command}: {printed}"
        );
        let missing = cilog(&[command, "--job", "frost"], &log);
        assert!(
            missing.status == Some(2) && missing.stderr.contains("`Bake (rye)`, `lint`, `pack`"),
            "{command}"
        );
    }
    assert_eq!(cilog(&["summary", "--exit-status", "--job", "pack"], &log).status, Some(0));
}

#[test]
fn a_diff_keeps_to_its_budget_and_names_the_rest() {
    let words =
        |number: usize| format!("{number:x}").replace(char::is_numeric, "z") + " crumbs fell";
    let noise: Vec<String> = (0..3000).map(words).collect();
    let red = job("test", &format!("{}\nerror: the oven is cold\n{EXIT}", noise.join("\n")));
    let folder = tempfile::tempdir().unwrap();
    let green = folder.path().join("green.log");
    fs::write(&green, job("test", "")).unwrap();
    for bytes in [50, 600, 4000] {
        let text =
            cilog(&["diff", green.to_str().unwrap(), "-", "--bytes", &bytes.to_string()], &red)
                .stdout;
        assert!(text.len() <= bytes);
        assert!(
            bytes == 50
                || (text.contains("| error: the oven is cold")
                    && text.contains("cilog show - --lines 12-")),
            "{text}"
        );
    }
}

#[test]
fn the_context_as_json_has_the_summarys_keys_within_the_budget() {
    let summary = &cilog(&["summary", "--json"], &example("gha")).json()[0];
    for bytes in [100, 900, 4000] {
        let printed =
            cilog(&["context", "--json", "--bytes", &bytes.to_string()], &example("gha")).stdout;
        let answer: Value = printed.parse().unwrap();
        assert!(printed.len() <= bytes);
        if bytes == 100 {
            assert_eq!(answer["jobs_left_out"], 1);
            continue;
        }
        let job = &answer["jobs"][0];
        for pointer in [
            "/job",
            "/outcome",
            "/failed_step",
            "/causes/0/text",
            "/causes/0/signature",
            "/tests/failed",
        ] {
            assert_eq!(job.pointer(pointer), summary.pointer(pointer), "{bytes}");
        }
        assert!(job["lines"].as_array().unwrap().iter().any(|line| line["line"] == 67));
    }
}

#[test]
fn the_markdown_of_several_jobs_has_their_totals() {
    let logs = [
        job("bake", &pytest(Some("test_crust")).replace("1 failed", "14 failed")),
        job("pack", ""),
    ];
    let markdown = output_for(&logs, &["summary", "--markdown"]);
    assert!(
        markdown.contains("**14 tests failed**") && markdown.contains("| 14 failed, 8 passed |"),
        "{markdown}"
    );
}

#[test]
fn the_table_of_tests_ends_in_the_failures_and_their_messages() {
    let table = cilog(&["tests", "--table"], &example("gha")).stdout;
    let lines: Vec<_> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        lines[3..],
        [
            "failed - widget::price::rounds_half_up",
            "line 67: assertion `left == right` failed",
            "Tests of test (stable): 1 failed, 2 passed"
        ]
    );
}
