//! `cilog try`, end to end.

use crate::support::{self, Run};

const GRAMMAR: &str = r#"// include: <common>
line     = { stamp ~ message }
stamp    = _{ time_of_day ~ " " }
message  = { step | verdict | text }
step     = _{ "step " ~ (started | finished) }
started  = { "started " ~ non_blank ~ EOI }
finished = { "finished in " ~ go_duration ~ end_of_message }
verdict  = { "verdict: " ~ status }
status   = { good | bad }
good     = { "good" }
bad      = { "bad" }
text     = { ANY* }
"#;

fn try_files(files: &[(&str, &str)], args: &[&str], log: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    support::run(support::command().current_dir(&folder).args(["try", files[0].0]).args(args), log)
}

fn try_grammar(grammar: &str, args: &[&str], log: &str) -> Run {
    try_files(&[("g.pest", grammar)], args, log.as_bytes())
}

#[track_caller]
fn shows(output: &str, part: &str) {
    assert!(output.contains(part), "no {part:?} in:\n{output}");
}

#[test]
fn counts_innermost_alternatives_but_not_values() {
    let log = "10:00:00 step started a\n10:00:01 step started b\n10:00:02 verdict: bad\n";
    let run = try_grammar(GRAMMAR, &[], log);
    shows(&run.stdout, "3 lines read as `line`: 3 matched, 0 fell to a catch-all, 0 failed");
    shows(&run.stdout, "      2  started\n      1  verdict\n      0  finished text\n");
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
}

#[test]
fn groups_what_the_catch_all_took_most_frequent_first() {
    let log = "10:00:00 once\n10:00:01 got 0a1b2c3 in a/b.c, 1.5 MB from https://example.com\n\
               10:00:02 got 99ffee0011 in /d, 20 MB from ftp://example.org/x\n";
    let run = try_grammar(GRAMMAR, &["--top", "1"], log);
    shows(&run.stdout, "2  got <hash> in <path>, <n> MB from <url>\n         line 2: got 0a1b");
    shows(&run.stdout, "1  in 1 more shape; `--top 2` shows all");
}

#[test]
fn points_at_where_a_failed_line_stopped() {
    let run = try_grammar(GRAMMAR, &[], "10:00:00_x\n");
    shows(&run.stdout, "line 1: 10:00:00_x\n                         ^ expected ");
    shows(&run.stdout, "\" \"");
}

#[test]
fn the_caret_allows_for_wide_and_escaped_characters() {
    let run = try_grammar(r#"row = { "語\t" ~ "a" }"#, &[], "語\tb\x07\n");
    shows(&run.stdout, "line 1: 語\\tb\\u{7}\n                     ^ expected \"a\", in `row`");
    assert!(!run.stdout.contains(['\x07', '\t']));
}

#[test]
fn names_the_alternative_that_nearly_matched() {
    let run = try_grammar(GRAMMAR, &[], "10:00:00 verdict: ugly\n");
    shows(&run.stdout, "^ `verdict` (g.pest:8) expected \"good\" or \"bad\"");
}

#[test]
fn a_near_miss_may_lie_behind_a_shared_prefix() {
    let run = try_grammar(GRAMMAR, &[], "10:00:00 step finished in a while\n");
    shows(&run.stdout, "^ `finished` (g.pest:7) expected a digit");
}

#[test]
fn a_rule_that_only_searched_the_line_is_no_near_miss() {
    let grammar =
        r#"line = { done | text } done = { (!" done" ~ ANY)+ ~ " done" } text = { ANY* }"#;
    let run = try_grammar(grammar, &[], "something else\n");
    shows(&run.stdout, "Fell to a catch-all: 1 line");
}

#[test]
fn starts_joins_lines_and_leaves_those_before_the_first_alone() {
    let log = "a\nb\n10:00:00 step finished in 1s\nmore\n10:00:01 verdict: good\n";
    let run = try_grammar(GRAMMAR, &["--starts", "stamp"], log);
    shows(&run.stdout, "4 records read as `line`: 2 matched, 0 fell to a catch-all, 2 failed");
}

#[test]
fn a_failure_in_a_later_line_of_a_record_has_that_line() {
    let run =
        try_grammar(r#"line = { head ~ "\nb" } head = { "a" }"#, &["--starts=head"], "a\nbc\n");
    shows(&run.stdout, "line 2: bc\n                  ^ expected the end of the text");
}

#[test]
fn reads_includes_beside_the_grammar_and_cleans_a_packed_log() {
    let files =
        [("in/g.pest", "// include: h.pest\nother = { \"x\" }"), ("in/h.pest", "ok = { \"ok\" }")];
    let run = try_files(&files, &["--rule", "ok"], &support::gzip(b"\x1b[32mok\x1b[0m\r\n"));
    shows(&run.stdout, "1 line read as `ok`: 1 matched");
}

#[test]
fn a_failing_example_is_reported_and_the_grammar_still_runs() {
    let run = try_grammar("/// example: b\nline = { \"a\" }", &[], "a\n");
    shows(&run.stderr, "g.pest:1: rule `line` does not match this example");
    shows(&run.stdout, "1 matched");
    assert_eq!(run.status, Some(0));
}

#[test]
fn what_cannot_run_exits_with_2() {
    for (grammar, args, message) in [
        ("\nline = { nothing }", &[][..], "g.pest:2: "),
        ("line = { \"a\" ~ }", &[], "g.pest:1: "),
        ("// include: h.pest", &[], "there is no grammar h.pest"),
        ("", &[], "g.pest"),
        (GRAMMAR, &["--rule", "lime"], "did you mean `line`?"),
        (GRAMMAR, &["--starts", "stomp"], "did you mean `stamp`?"),
        (GRAMMAR, &["missing.log"], "missing.log: "),
    ] {
        let run = try_grammar(grammar, args, "a\n");
        shows(&run.stderr, message);
        assert_eq!((run.status, &*run.stdout), (Some(2), ""));
    }
}

#[test]
fn a_long_line_is_cut_around_the_caret() {
    let log = format!("{}b{}\n", "é".repeat(5000), "c".repeat(5000));
    let run = try_grammar(r#"line = { "é"+ }"#, &[], &log);
    shows(&run.stdout, "ééébccc");
    assert!(run.stdout.lines().all(|line| line.chars().count() < 200), "{}", run.stdout);
}

#[test]
fn deep_nesting_fails_with_the_reason() {
    let run = try_grammar(r#"line = { "(" ~ line? ~ ")" }"#, &[], &"(".repeat(100_000));
    shows(&run.stdout, "nests deeper than 128 levels");
}

#[test]
fn a_frequent_shape_outlasts_very_many_rare_ones() {
    let word = |n: u32| n.to_string().bytes().map(|it| char::from(it + 55)).collect::<String>();
    let log: String = (0..21_000).map(|n| format!("{}\nagain\n", word(n))).collect();
    let run = try_grammar("line = { ANY* }", &[], &log);
    shows(&run.stdout, "21000  again");
    shows(&run.stdout, "too many to keep");
}

#[test]
fn counts_agree_with_the_compiled_format() {
    let (grammar, log) = ("grammars/copr/copr.pest", "examples/logs/copr.log");
    let tried = support::cilog(&["try", grammar, log, "--starts", "marker"], b"").stdout;
    let records = support::cilog(&["parse", log], b"").json();
    for kind in records.iter().map(|record| record["kind"].as_str().unwrap()) {
        let count = records.iter().filter(|record| record["kind"] == kind).count();
        shows(&tried, &format!(" {count}  {kind}"));
    }
}

#[test]
fn one_value_in_two_wordings_is_one_kind() {
    let grammar = r##"line = { id | text } id = { n | "#" ~ n } n = { '0'..'9' } text = { ANY* }"##;
    shows(&try_grammar(grammar, &[], "1\n#2\n").stdout, "      2  id\n      0  text\n");
}

#[test]
fn a_rule_that_wants_the_line_end_is_told_that_a_record_has_none() {
    let run = try_files(&[("g.pest", "line = { ASCII_ALPHA+ ~ NEWLINE }")], &[], b"word\n");
    assert!(run.stdout.contains("a record does not include its line end"), "{}", run.stdout);
}

#[test]
fn a_message_that_takes_the_rest_of_its_line_is_no_catch_all() {
    let grammar = r#"// include: <common>
        line  = { error | "W " ~ warning | text }
        error = { "E " ~ (code | title) }
        code  = { unsigned ~ end_of_message }
        title = { rest_of_line ~ end_of_message }
        warning = { ANY* }
        text  = { rest_of_line ~ end_of_message }"#;
    let run = try_grammar(grammar, &[], "E 1\nE hot\nW warm\nother\n");
    shows(&run.stdout, "3 matched, 1 fell to a catch-all");
}

#[test]
fn a_tool_is_tried_on_the_output_in_each_log() {
    let tool = "// tool: t\n/// means: problem likely\nodd = { \"assertion `left == \" ~ ASCII_DIGIT }\n\
                /// means: problem decisive\nleft = { \"  left: \" ~ code }\ncode = { ASCII_DIGIT+ }";
    let log = support::root().join("examples/logs/gha.log");
    let run = try_grammar(tool, &[log.to_str().unwrap(), "-"], "  left: 7\n");
    shows(&run.stdout, "gha.log (gha): ");
    shows(&run.stdout, "1 matched, 1 nearly");
    shows(&run.stdout, "code `1249`");
    shows(&run.stdout, "^ `odd` (g.pest:3) expected a digit");
    shows(&run.stdout, "- (plain): 1 line of output read by `t`: 1 matched");
}

#[test]
fn shows_a_format_s_meanings_what_did_not_convert_and_the_summary() {
    let grammar =
        std::fs::read_to_string(support::root().join("examples/guide/grammars/kiln.pest")).unwrap();
    let log = "2025-02-31T10:00:00Z | step bake started\n2025-03-04T10:00:01Z | too hot\n\
               2025-03-04T10:00:02Z | step bake ended in 2s (exit 3)\n";
    let output = try_grammar(&grammar, &[], log).stdout;
    shows(
        &output,
        "        1  step start: name `bake`\n           time `2025-02-31T10:00:00Z` DOES NOT CONVERT\n",
    );
    shows(&output, "        3  step end: name `bake`, exit_code `3`");
    shows(&output, "Did not convert\n  g.pest:");
    shows(&output, "Failed step: bake");
}
