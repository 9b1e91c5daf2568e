//! A job's output is read in blocks of lines. Where a block ends changes nothing.

use serde_json::Value;

use crate::support::cilog;

/// The first block's own lines end here.
const BLOCK_LINES: usize = 4_000;

const FAILURES: &str = "\
#7 0.41 Traceback (most recent call last):
#8 0.12 fetching
#7 0.41   File \"oven.py\", line 3, in bake
#7 0.42 ValueError: too cold
  Oven
    when cold
      ✓ heats
      ✓ bakes
  2 passing (4ms)
shelf 9> oven.c:3:5: error: no heat
shelf 9>     3 | heat();
shelf 10>       | ^~~~
the last words
make: *** [Makefile:3: all] Error 1
";

/// With each line's number counted from the first of the failures.
fn findings(lines_before: usize, threads: &str) -> Vec<String> {
    let log = "ready\n".repeat(lines_before) + FAILURES + &"ready\n".repeat(500);
    let job =
        cilog(&["summary", "--json", "--exit-code", "2", "--threads", threads], log.as_bytes())
            .json()
            .remove(0);
    let describe = |problem: &Value| {
        let line = problem["line"].as_u64().unwrap() as usize - lines_before;
        format!(
            "{line} {} {} {} {}",
            problem["text"], problem["excerpt"], problem["stream"], problem["repeats"]
        )
    };
    let problems = ["causes", "problems"].into_iter().flat_map(|key| job[key].as_array().unwrap());
    let tests = cilog(&["tests", "--threads", threads], log.as_bytes()).json();
    problems.map(describe).chain(tests.iter().map(|test| test["id"].to_string())).collect()
}

#[test]
fn a_diagnostic_is_the_same_across_the_end_of_a_block() {
    let within_one_block = findings(100, "1");
    assert_eq!(within_one_block.len(), 6, "{within_one_block:#?}");
    for lines_before in BLOCK_LINES - FAILURES.lines().count()..=BLOCK_LINES {
        for threads in ["1", "3"] {
            assert_eq!(
                findings(lines_before, threads),
                within_one_block,
                "after {lines_before} lines"
            );
        }
    }
}

#[test]
fn passed_tests_do_not_hide_the_error_before_them_however_many_blocks_they_fill() {
    for count in [100, 2 * BLOCK_LINES] {
        let passes: String = (0..count).map(|test| format!("test bakes_{test} ... ok\n")).collect();
        let log = format!("error: the oven is cold\n{passes}");
        let job =
            cilog(&["summary", "--json", "--exit-code", "2"], log.as_bytes()).json().remove(0);
        assert_eq!(job["causes"][0]["line"], 1, "with {count} tests");
    }
}
