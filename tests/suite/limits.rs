//! Past a limit, one message names the file, the line and the limit. `bench/extremes.py` has the large inputs.

use crate::support::cilog;

#[test]
fn json_that_nests_too_deep_is_named_once() {
    let record = format!("[09:14:03.915] Scheduled build:\n{}\n", "[".repeat(200));
    let log = format!("[09:14:03.915] Build status: STARTED\n{record}{record}");
    for command in ["parse", "summary"] {
        let run = cilog(&[command, "--format", "luci"], log.as_bytes());
        let message = "cilog: -: line 2: a record nests deeper than the limit of 128 levels; such records (2) are left unparsed\n";
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), message), "{command}");
    }
}

#[test]
fn causes_past_the_limit_are_counted() {
    let log: String = (1..=53).map(|it| format!("a.c:{it}:1: error: no type\n")).collect();
    let run = cilog(&["summary", "--json", "--format", "plain"], log.as_bytes());
    assert_eq!(run.stderr, "cilog: -: line 51: the job has 3 more causes than the limit of 50\n");
    assert_eq!(run.json()[0]["overflows"][0]["limit"], "causes");
}
