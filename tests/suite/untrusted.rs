//! No output for people posts a secret, or lets a log give a command.

use cilog_report::masked;

use crate::summary::{HOSTILE, failed_job, output_for};
use crate::support::cilog;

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

/// Made up here, so that no scanner takes this file for a leak.
fn random(len: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(len as u64);
    (0..len).map(|_| rng.alphanumeric()).collect()
}

fn failed_test(lines: &str) -> Vec<u8> {
    format!("=== RUN   TestBake\n{lines}\n--- FAIL: TestBake (0.00s)\nFAIL\nFAIL\texample.com/oven\t0.1s\n").into()
}

fn assert_absent(secret: &str, logs: &[Vec<u8>]) {
    for args in OUTPUTS {
        let printed = output_for(logs, args);
        assert!(
            !printed.is_empty()
                && !printed.contains(&secret[..8])
                && !printed.contains(&secret[secret.len() - 8..]),
            "{args:?}\n{printed}"
        );
    }
}

#[test]
fn each_shape_is_masked() {
    let secret = random(36);
    for shape in [
        "https://baker:{}@example.com/oven",
        "postgres://baker:p@{}@db:5432/oven",
        "https://{}@example.com",
        "https://example.com/a?b=1&token={}",
        "> Authorization: Bearer {}",
        "authorization: basic {}==",
        "{'Authorization': 'token {}'}",
        "PRIVATE-TOKEN: {}",
        "ghp_{}",
        "GH_TOKEN=github_pat_{}",
        "glpat-{}",
        "xoxb-1-{}",
        "key sk-{}",
        "npm_{}",
        "eyJhbGciOiJub25lIn0.{}.{}",
        r#"{"key": "-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n"}"#,
    ] {
        let line = shape.replace("{}", &secret);
        assert!(
            !masked(&line).contains(&secret[30..]) && masked(&line).contains("***"),
            "{}",
            masked(&line)
        );
    }
}

#[test]
fn ordinary_lines_are_left_alone() {
    for line in [
        "GET https://example.com:8080/a@v1 failed",
        "git@example.com:oven.git",
        "ssh://git@example.com:22/oven",
        "error: authorization: denied",
        "npm_config_cache=/a task-list disk-usage-of-the-whole-machine",
        "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
        "in /home/runner/work/Oven2/Oven2/src/main/java/com/example/BreadOvenTest",
        "http://[::1]:80/a",
    ] {
        assert_eq!(masked(line), line);
    }
}

#[test]
fn no_output_has_a_secret_wherever_a_cut_falls_but_the_json_has() {
    let secret = random(40);
    for before in [0, 80, 180, 280, 480, 980, 1955, 1975] {
        let text = |shape: &str| format!("{} {}", "a".repeat(before), shape.replace("{}", &secret));
        let (url, token) = (text("https://b:{}@example.com"), text("ghp_{}"));
        assert_absent(&secret, &[failed_job(&url)]);
        assert_absent(
            &secret,
            &[failed_job(&token), failed_test(&format!("    a_test.go:1: {url}"))],
        );
    }
    assert!(
        cilog(&["summary", "--json"], &failed_job(&format!("ghp_{secret}")))
            .stdout
            .contains(&secret)
    );
}

#[test]
fn a_private_key_is_masked_though_an_excerpt_lacks_its_first_line() {
    let (body, last) = (random(64), random(12));
    for lines in [1, 30] {
        let key = format!(
            "-----BEGIN RSA PRIVATE KEY-----\n{}{last}\n-----END RSA PRIVATE KEY-----",
            format!("{body}\n").repeat(lines)
        );
        let logs = [failed_test(&key), format!("{key}\nerror: bad key\n").into()];
        for (secret, log) in
            [&body, &last].into_iter().flat_map(|secret| logs.iter().map(move |log| (secret, log)))
        {
            assert_absent(secret, std::slice::from_ref(log));
        }
    }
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
