//! No output for people lets a log give a command.

use crate::summary::{HOSTILE, failed_job, output_for};

const OUTPUTS: [&[&str]; 9] = [
    &["summary"],
    &["summary", "--markdown"],
    &["summary", "--annotations"],
    &["context"],
    &["report"],
    &["report", "--markdown"],
    &["report", "--html"],
    &["diff", "/dev/null"],
    &["tests", "--junit"],
];

fn failed_test(lines: &str) -> Vec<u8> {
    format!("=== RUN   TestBake\n{lines}\n--- FAIL: TestBake (0.00s)\nFAIL\nFAIL\texample.com/oven\t0.1s\n").into()
}

#[test]
fn text_from_a_log_is_no_command_to_a_terminal_or_a_runner() {
    let in_test = |text| failed_test(&format!("    a_test.go:1: cold\n        {text}"));
    let each = HOSTILE.into_iter().flat_map(|text| [vec![failed_job(text)], vec![in_test(text)]]);
    for logs in each.chain([HOSTILE.map(failed_job).to_vec()]) {
        for args in OUTPUTS {
            let printed = output_for(&logs, args).to_lowercase();
            let is_hidden = |c: char| {
                (c.is_control() && !"\n\t".contains(c)) || "\u{202e}\u{200f}\u{61c}".contains(c)
            };
            assert!(!printed.contains(is_hidden), "{printed:?}");
            assert!(
                ["##[", "##vso[", "##teamcity["].iter().all(|it| !printed.contains(it)),
                "{printed}"
            );
            let is_command =
                |line: &str| line.trim_start().starts_with("::") && !line.starts_with("::error ");
            assert!(!printed.lines().any(is_command), "{printed}");
        }
    }
}
