//! Clocks and facts, and the values that do not convert.

use cilog_core::{Fact, Summary};

use crate::support::{format, summary};

const STEP: &str = "/// means: step start\nbegin = { \"begin \" ~ name }\nname = { ANY+ }";

fn timed(stamp_rule: &str, first: &str, last: &str) -> Summary {
    let grammar = format("time ~ \" | \"", "begin", &format!("{stamp_rule}\n{STEP}"));
    summary(&grammar, &format!("{first} | begin a\n{last} | done\n"))
}

#[test]
fn each_usual_date_sets_the_clock() {
    for (rule, stamp) in [
        ("day_first_timestamp", "Thu, 02 Jan 2025 04:04:SS +0100"),
        ("month_first_timestamp", "Jan 2, 2025 3:04:SS AM"),
        ("ctime_timestamp", "Thu Jan  2 03:04:SS UTC 2025"),
        ("access_log_timestamp", "01/Jan/2025:22:04:SS -0500"),
        ("slashed_timestamp", "2025/01/02 03:04:SS"),
    ] {
        let job = timed(
            &format!("time = {{ {rule} }}"),
            &stamp.replace("SS", "05"),
            &stamp.replace("SS", "08"),
        );
        let started = job.started.map(|time| time.to_string());
        assert_eq!(
            (started.as_deref(), job.seconds),
            (Some("2025-01-02T03:04:05.000000000Z"), Some(3.0)),
            "{rule}"
        );
    }
}

#[test]
fn a_clock_without_a_year_gives_durations_and_no_start() {
    for (rule, first, last) in [
        ("time = { syslog_time }", "Dec 31 23:59:58", "Jan  1 00:00:01"),
        ("time = { twelve_hour_time }", "11:59:58 AM", "12:00:01 PM"),
        ("/// as: time elapsed\ntime = { unsigned ~ \"s\" }", "65s", "68s"),
    ] {
        let job = timed(rule, first, last);
        assert_eq!((job.started, job.steps[0].seconds), (None, Some(3.0)), "{rule}");
    }
}

#[test]
fn one_line_can_date_a_clock_that_counts_from_the_start() {
    let rules = "/// as: time elapsed\nclock = { unsigned }\n/// means: date \"{day}\"\ndated = { \"at \" ~ day ~ EOI }\nday = { ctime_timestamp }";
    let job = summary(
        &format("clock ~ \" \"", "dated", rules),
        "0 booting\n5 at Thu Jan  2 03:04:10 UTC 2025\n",
    );
    assert_eq!(job.started.unwrap().to_string(), "2025-01-02T03:04:05.000000000Z");
}

#[test]
fn a_value_that_does_not_convert_is_told_once_with_its_rule() {
    let job = timed("time = { iso_timestamp }", "2025-02-30T03:04:05Z", "2025-02-31T03:04:05Z");
    let [(place, message)] = job.unconverted() else { panic!("{:?}", job.unconverted()) };
    assert_eq!(*place, "g.pest:4");
    assert!(
        message.starts_with("on line 1, rule `time` matches \"2025-02-30T03:04:05Z\""),
        "{message}"
    );
}

#[test]
fn a_fact_keeps_its_first_value_or_its_last_or_all_or_is_a_duration() {
    let rules = r#"
        /// means: fact machine "{word}"
        /// means: fact image last "{word}"
        /// means: fact artifacts list "{word}.zip"
        got = { "got " ~ word }
        /// means: fact timeout_seconds "{word}"
        limit = { "limit " ~ word }
        word = { ANY+ }"#;
    let job = summary(&format("SOI", "got | limit", rules), "got a\ngot b\nlimit 1h30m\n");
    let facts = ["machine", "image", "timeout_seconds"].map(|key| job.fact(key));
    assert_eq!(facts, [Some("a"), Some("b"), Some("5400")]);
    assert_eq!(job.facts["artifacts"], Fact::List(vec!["a.zip".into(), "b.zip".into()]));
}
