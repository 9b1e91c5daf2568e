use cilog_core::Record;
use cilog_core::limits::EXCERPT_LINES;

use super::oven::{Oven, lines, problems, registry, summary};

#[test]
fn a_diagnostic_is_one_problem_with_its_tool_and_place() {
    let problem = summary("text; broken src/a.c:7;   note; text").problems.remove(0);
    assert_eq!((problem.line, problem.first_line, problem.last_line), (2, 2, 3));
    assert_eq!(problem.excerpt, ["broken src/a.c:7", "  note"]);
    assert_eq!(problem.tool.as_deref(), Some("compiler"));
    assert_eq!((problem.file.as_deref(), problem.file_line), (Some("src/a.c"), Some(7)));
}

#[test]
fn a_long_diagnostic_shows_the_lines_around_its_key() {
    let problem = summary("failed t; 40*  frame;   key; 40*  more").problems.remove(0);
    assert_eq!((problem.line, problem.last_line), (42, 51));
    assert_eq!((problem.text.as_str(), problem.excerpt.len()), ("  key", EXCERPT_LINES));
}

#[test]
fn an_excerpt_stays_in_its_step() {
    let problem = summary("text; STEP a; died; STEP b; text").problems.remove(0);
    assert_eq!(problem.excerpt, ["died"]);
}

#[test]
fn repeats_fold_into_the_first_across_steps() {
    let found = summary("STEP a; died; died; died too; STEP b; died").problems;
    assert_eq!((lines(&found), &found[0].repeats[..]), (vec![2, 4], &[3, 6][..]));
}

#[test]
fn the_fallback_reads_only_what_no_tool_knows() {
    assert_eq!(problems("trouble; more trouble hush; failed t;   some trouble"), [1, 3]);
}

#[test]
fn nothing_is_found_in_ignored_lines() {
    assert_eq!(problems("expected;   died; died"), [3]);
}

#[test]
fn a_marked_line_is_a_problem_unless_a_tools_problem_shows_it() {
    assert_eq!(problems("MARK text"), [1]);
    assert_eq!(problems("MARK text hush"), [1]);
    assert_eq!(problems("MARK 10W"), [1]);
    assert_eq!(problems("failed t; MARK   detail"), [1]);
    assert_eq!(problems("failed t; 30*  frame; MARK   detail"), [1, 32]);
}

#[test]
fn a_marked_line_next_to_a_problem_is_its_own() {
    assert_eq!(problems("died; MARK one; MARK two"), [1, 2, 3]);
}

#[test]
fn a_marked_line_that_only_a_repeat_holds_is_a_problem() {
    assert_eq!(problems("failed t; 30*text; failed t; MARK   detail"), [1, 33]);
}

#[test]
fn the_search_finds_every_line_that_a_record_matches() {
    const PIECES: [&str; 20] = [
        "died", "die", "perhaps", "PerHaps", "perhap", "echo", "✗", "✓", "broken ", "a:1",
        "recap ", "t", " ", "  ", "\t", "é", "x", "xy", "12", "-",
    ];
    let (registry, mut random) = (registry(), fastrand::Rng::with_seed(1));
    let mut matched = 0;
    for _ in 0..60 {
        let mut line = |number| {
            let pieces = (0..random.usize(..4)).map(|_| PIECES[random.usize(..PIECES.len())]);
            let end = if number % 2 == 0 { format!("_{number}") } else { String::new() };
            format!("{}{end}\n", pieces.collect::<String>())
        };
        // An empty line after each keeps it out of the diagnostic before.
        let log: Vec<String> = (0..1_200).map(&mut line).collect();
        let is_problem = |line: &str| Oven::parse(&format!("{}\n", line.trim_end())).is_ok();
        let wanted: Vec<usize> =
            (0..log.len()).filter(|it| is_problem(&log[*it])).map(|it| 2 * it + 1).collect();
        let problems = registry.summarize(log.join("\n").as_bytes()).remove(0).problems;
        let mut found: Vec<usize> =
            problems.into_iter().flat_map(|it| it.repeats.into_iter().chain([it.line])).collect();
        found.sort_unstable();
        assert_eq!(found, wanted);
        matched += wanted.len();
    }
    assert!(matched > 10_000);
}

#[test]
fn a_line_that_was_drawn_over_is_read_as_a_terminal_shows_it() {
    assert_eq!(summary("10%\r90%\rbroken a:1\r \r").problems[0].text, "broken a:1");
}
