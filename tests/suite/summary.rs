//! `cilog summary` for a person and as Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::{cilog, command, example, run};

/// Text that tries to be more than text, as a job's name, a step's and an error.
pub(crate) const HOSTILE: [&str; 9] = [
    "##teamcity[buildProblem] ##VSO[task.complete] \u{200f}\u{61c}",
    "::error::forged",
    "x ##[error]forged ##vso[task.complete]",
    "\x1bP\x08\x08\r\u{9b}2J\u{202e}",
    "``` ```` <img src=x> ` `` ",
    "a | b \\| c \\\\| d |",
    "[link](https://example.com) https://example.com @someone #1",
    "<!-- </table> **bold**",
    "`",
];

pub(crate) fn gha(messages: &[&str]) -> Vec<u8> {
    messages
        .iter()
        .enumerate()
        .flat_map(|(second, text)| {
            format!("2025-01-02T03:04:{second:02}.0000000Z {text}\n").into_bytes()
        })
        .collect()
}

pub(crate) fn failed_job(text: &str) -> Vec<u8> {
    let (name, step, error) = (
        format!("Complete job name: {text}"),
        format!("##[group]Run {text}"),
        format!("error: {text}"),
    );
    gha(&[&name, &step, "##[endgroup]", &error, "##[error]Process completed with exit code 1."])
}

/// The output for a folder that holds these logs.
fn summary_of(logs: &[Vec<u8>], flags: &[&str]) -> String {
    output_for(logs, &[&["summary"], flags].concat())
}

pub(crate) fn output_for(logs: &[Vec<u8>], args: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (index, log) in logs.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{index:04}.log")), log).unwrap();
    }
    run(command().current_dir(folder.path()).args(args).arg("."), b"").stdout
}

#[test]
fn the_verdict_comes_first_then_the_failed_step_the_cause_and_the_steps() {
    let printed = cilog(&["summary"], &example("gha")).stdout;
    let starts = ["Failed: ", "Failed step: ", "Cause, line ", "> ", "Steps:", "Longest silence: "];
    let places =
        starts.map(|start| printed.lines().position(|line| line.starts_with(start)).expect(start));
    assert!(places[0] == 0 && places.is_sorted(), "{printed}");
    assert!(
        ["slowest", "failed"]
            .iter()
            .all(|mark| printed.lines().any(|line| line.contains('█') && line.ends_with(mark)))
    );
}

#[test]
fn the_timeline_fits_the_terminal() {
    for columns in [40, 77, 160] {
        let printed =
            run(command().arg("summary").env("COLUMNS", columns.to_string()), &example("gha"))
                .stdout;
        let widths = printed
            .lines()
            .filter(|line| line.contains(['█', '▏']))
            .map(|line| line.chars().count());
        assert!(
            widths.max().is_some_and(|widest| (columns - 10..=columns).contains(&widest)),
            "{printed}"
        );
    }
}

#[test]
fn colour_follows_the_flag_then_the_environment_and_is_off_in_a_pipe() {
    let is_coloured = |flags: &[&str], variables: &[&str]| {
        let mut command = command();
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")));
        run(command.arg("summary").args(flags), &example("gha")).stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[], &[]));
    assert!(is_coloured(&["--color", "always"], &["NO_COLOR"]));
    assert!(is_coloured(&[], &["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured(&["--color", "never"], &["CLICOLOR_FORCE"]));
}

#[test]
fn many_jobs_get_a_row_each_and_their_failures_by_frequency() {
    let printed = summary_of(&["rare", "common", "common"].map(failed_job), &[]);
    assert_eq!(printed.lines().filter(|line| line.starts_with("Failed ")).count(), 3);
    let counted: Vec<_> = printed.lines().filter(|line| line.contains(" job")).collect();
    assert_eq!(counted, ["3 jobs: 3 failed", "2 jobs: error: common", "1 job: error: rare"]);
}

#[test]
fn a_failure_that_becomes_frequent_late_is_shown_with_one_of_its_own_places() {
    let names = (0..30).chain([29, 29]).map(|number| format!("flaw_{number}"));
    let printed = summary_of(&names.map(|name| failed_job(&name)).collect::<Vec<_>>(), &[]);
    assert!(printed.contains("3 jobs: error: flaw_29\n  in flaw_29, ./0029.log:"), "{printed}");
    assert!(printed.contains("and 10 more failures; --json has each job's\n"), "{printed}");
}

#[test]
fn an_inferred_pass_shows_the_error_mark_that_its_log_has() {
    let header = ["##[group]Run make", "make", "shell: /bin/sh -e {0}", "##[endgroup]"];
    let log =
        gha(&[&header[..], &["##[error]Unused import", "Cleaning up orphan processes"]].concat());
    for (logs, flags) in [(1, &[][..]), (2, &[]), (1, &["--markdown"]), (2, &["--markdown"])] {
        let printed = summary_of(&vec![log.clone(); logs], flags);
        assert!(printed.contains("Passed") && printed.contains("Unused import"), "{printed}");
    }
}

#[test]
fn text_from_a_log_brings_no_escape_to_a_terminal() {
    let coloured = summary_of(&[failed_job(HOSTILE[2])], &["--color", "always"]);
    assert!(coloured.split('\x1b').skip(1).all(|rest| {
        rest.trim_start_matches(|c: char| c == '[' || c.is_ascii_digit()).starts_with('m')
    }));
}

/// What a Markdown reader sees, apart from the text inside code.
fn outline(markdown: &str) -> Vec<String> {
    let mut is_in_fence = false;
    let mut describe = |event: Event<'_>| {
        let was_in_fence =
            std::mem::replace(&mut is_in_fence, matches!(event, Event::Start(Tag::CodeBlock(_))));
        match event {
            Event::Code(_) => "code".to_owned(),
            Event::Text(_) if was_in_fence => "fenced".to_owned(),
            other => format!("{other:?}"),
        }
    };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).map(&mut describe).collect()
}

#[test]
fn text_from_a_log_changes_nothing_in_markdown_outside_code() {
    for jobs in [1, 2] {
        let markdown = |text| summary_of(&vec![failed_job(text); jobs], &["--markdown"]);
        let outline_with = |text| outline(&markdown(text).replace("Likely cause", "Cause"));
        let harmless = outline_with("harmless");
        assert!(
            harmless.contains(&"fenced".to_owned())
                && harmless.contains(&"Start(TableCell)".to_owned())
        );
        for text in HOSTILE {
            assert_eq!(outline_with(text), harmless, "{text}");
        }
    }
}

#[test]
fn markdown_stays_within_a_comments_size() {
    let logs: Vec<_> =
        (0..300).map(|index| failed_job(&format!("e{index} {}", "é".repeat(500)))).collect();
    let printed = summary_of(&logs, &["--markdown"]);
    assert!((50_000..65_536).contains(&printed.len()), "{}", printed.len());
    assert!(printed.ends_with("|\n\nThe rest is left out, to stay within GitHub's size limit.\n"));
}

#[test]
fn the_steps_that_do_not_matter_are_one_line_unless_all_are_asked_for() {
    for form in [&["summary"][..], &["summary", "--markdown"]] {
        let folded = cilog(form, &example("gha")).stdout;
        assert!(
            folded.contains("cargo build")
                && folded.contains("and 4 other steps")
                && !folded.contains("Set up job"),
            "{folded}"
        );
        let all = cilog(&[form, &["--all-steps"]].concat(), &example("gha")).stdout;
        assert!(all.contains("Set up job") && !all.contains("other steps"), "{all}");
    }
}

#[test]
fn another_cause_has_its_place_and_captured_output_has_no_note() {
    let log =
        b"error[E0425]: no flour\n --> src/a.rs:1:2\n\nerror[E0308]: no salt\n --> src/b.rs:3:4\n";
    let run = cilog(&["summary"], log);
    assert!(
        run.stdout.contains("line 4 (src/b.rs:3): error[E0308]") && run.stderr.is_empty(),
        "{}",
        run.stdout
    );
}

#[test]
fn a_subcommand_lists_no_option_that_it_ignores() {
    for (command, lists_grammar) in [("completions", false), ("manual", false), ("formats", true)] {
        let help = cilog(&[command, "--help"], b"").stdout;
        assert!(
            help.contains("--grammar") == lists_grammar && !help.contains("--threads"),
            "{help}"
        );
    }
}

#[test]
fn completions_and_the_manual_know_the_subcommands_options() {
    assert!(cilog(&["completions", "bash"], b"").stdout.contains("--markdown"));
    assert!(cilog(&["manual"], b"").stdout.contains("\\-\\-markdown"));
}

#[test]
fn a_failure_among_many_names_its_job_and_a_cause_elsewhere_is_pointed_to() {
    let logs = [failed_job("lint"), example("luci")];
    for flags in [&[][..], &["--markdown"]] {
        let printed = summary_of(&logs, flags);
        assert!(printed.contains("lint, ./0000.log:4") && printed.contains(" see "), "{printed}");
    }
}

#[test]
fn a_narrow_timeline_keeps_the_names_and_drops_the_bars() {
    let log = gha(&[
        "Current runner version: '2'",
        "##[group]Run make",
        "##[endgroup]",
        "##[error]The operation was canceled.",
    ]);
    let printed = run(command().env("COLUMNS", "40").args(["summary", "--all-steps"]), &log).stdout;
    assert!(
        printed.contains("Run make  ")
            && printed.contains("cancelled, slowest")
            && !printed.contains('█'),
        "{printed}"
    );
}

#[test]
fn the_usual_mistakes_get_advice() {
    assert_eq!(cilog(&["summary"], b"").stderr, "cilog: -: it is empty\n");
    assert!(cilog(&["README.md"], b"").stderr.contains("run `cilog summary README.md`"));
    assert!(cilog(&["summary", "--format", "json"], b"").stderr.contains("`summary --json`"));
}

#[cfg(unix)]
#[test]
fn a_files_name_is_no_command_either() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a\n::error::##[error]\x1b[2J"), example("gha")).unwrap();
    let printed = cilog(&["detect", folder.path().to_str().unwrap()], b"").stdout;
    assert!(printed.contains("a␊::error::## [error]␛[2J: gha"), "{printed}");
}

#[test]
fn the_groups_come_first_and_the_rows_are_bounded() {
    let printed = summary_of(&[vec![failed_job("flaw"); 99], vec![example("gha")]].concat(), &[]);
    assert!(printed.starts_with("100 jobs: 100 failed\n1 test failed in all; `cilog tests` lists them\n\n99 jobs: error: flaw\n"), "{printed}");
    assert!(printed.contains("1 job (cargo test, widget::price::rounds_half_up): assertion"));
    assert!(printed.lines().count() < 70 && printed.contains("and 60 more jobs"), "{printed}");
}

#[test]
fn a_step_that_is_named_after_its_set_up_shows_its_command() {
    let header = [
        "##[group]Run set -e",
        "set -e",
        "# Bake.",
        "cd oven",
        "make \\",
        "  bread",
        "shell: /bin/sh -e {0}",
    ];
    let log =
        gha(&[&header[..], &["##[endgroup]", "##[error]Process completed with exit code 2."]]
            .concat());
    let printed = cilog(&["summary"], &log).stdout;
    assert!(
        printed.contains("Failed step: Run make bread\n") && !printed.contains("set -e"),
        "{printed}"
    );
    assert_eq!(cilog(&["summary", "--json"], &log).json()[0]["failed_step"], "Run set -e");
    assert!(printed.contains("The log does not hold the cause"), "{printed}");
}

#[test]
fn the_first_screen_has_the_commit_and_the_machine() {
    let job = &cilog(&["summary", "--json"], &example("gha")).json()[0];
    for flags in [&[][..], &["--markdown"]] {
        let printed = summary_of(&[example("gha")], flags);
        assert!(
            ["commit", "image"]
                .iter()
                .all(|key| printed.contains(job["facts"][key].as_str().unwrap())),
            "{printed}"
        );
    }
}

#[test]
fn another_cause_keeps_its_test_and_message_behind_a_long_path() {
    let path = "folder/".repeat(60);
    let log = format!(
        "a.c:1:1: error: first\n{path}b.c:2:2: error: no heat\nFAILED {path}test_oven.py::test_rye - KeyError: 'salt'\n"
    );
    for flags in [&[][..], &["--markdown"]] {
        let printed =
            cilog(&[&["summary", "--exit-code", "1"], flags].concat(), log.as_bytes()).stdout;
        let (_, others) = printed.split_once("Other causes").unwrap();
        assert!(
            others.contains("b.c:2:2: error: no heat")
                && others.contains("test_rye - KeyError: 'salt'"),
            "{printed}"
        );
    }
}

#[test]
fn the_logs_of_one_copr_build_are_one_build_but_in_json() {
    let folder = tempfile::tempdir().unwrap();
    let backend = "[2025-01-02 03:04:05,678][  INFO][PID:1] Marking build as starting\n\
        [2025-01-02 03:04:09,678][ ERROR][PID:1] Build failed: Backend process error: No success file => build failure\n\
        [2025-01-02 03:04:10,678][  INFO][PID:1] Finished build: id=7 failed=True timeout=60 destdir=/r chroot=fedora-43-x86_64 \n\
        [2025-01-02 03:04:10,678][  INFO][PID:1] Worker failed build, took 5.0\n";
    let live = String::from_utf8(example("copr-live")).unwrap();
    let facts = cilog(&["summary", "--json"], live.as_bytes()).json().remove(0)["facts"].clone();
    let own = format!(
        "id={} failed=True timeout=60 destdir=/r chroot={}",
        facts["build_id"].as_str().unwrap(),
        facts["chroot"].as_str().unwrap()
    );
    let same =
        backend.replace("id=7 failed=True timeout=60 destdir=/r chroot=fedora-43-x86_64", &own);
    let printed = |backend: &str, args: &[&str]| {
        for (name, log) in
            [("backend.log", backend), ("build.info", "build_id=7\n"), ("builder-live.log", &live)]
        {
            std::fs::write(folder.path().join(name), log).unwrap();
        }
        run(command().current_dir(folder.path()).args(args).arg("."), b"").stdout
    };
    let build = printed(&same, &["summary"]);
    assert!(
        build.starts_with("Failed: ")
            && build.contains("(copr, ")
            && build.contains(" of builder-live.log"),
        "{build}"
    );
    assert!(printed(&same, &["context"]).contains(" of builder-live.log"));
    assert_eq!(printed(&same, &["summary", "--json"]).lines().count(), 3);
    assert!(printed(backend, &["summary"]).starts_with("3 jobs: "));
}
