//! Logs that are no CI system's. Each takes a grammar of a few lines and one struct.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;

use cilog_core::{Record, TimeOfDay, Timestamp, units};
use flate2::read::MultiGzDecoder;

use crate::support;

#[allow(dead_code)]
#[path = "../../examples/nginx.rs"]
mod nginx;

fn utc(text: &str) -> Timestamp {
    text.parse().unwrap()
}

/// dnf and vCenter.
#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = r#"
    // include: <common>
    leveled = { time ~ " " ~ level ~ " "? ~ message }
    time    = { iso_timestamp }
    level   = { ASCII_ALPHA+ }
    message = { rest_of_line }
"#)]
struct Leveled<'a> {
    time: Timestamp,
    level: &'a str,
    message: &'a str,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = r#"
    // include: <common>
    log4j   = { time ~ " " ~ level ~ " "+ ~ "[" ~ thread ~ " "* ~ "] " ~ logger ~ " "* ~ ": " ~ message }
    time    = { iso_timestamp }
    level   = { ASCII_ALPHA_UPPER+ }
    thread  = { UNTIL(" "* ~ "]") }
    logger  = { UNTIL(" "* ~ ": ") }
    message = { rest_of_line }
"#)]
struct Log4j<'a> {
    time: Timestamp,
    level: &'a str,
    thread: &'a str,
    logger: &'a str,
    message: &'a str,
}

/// Laravel, and Python's `logging`.
#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = r#"
    // include: <common>
    bracketed = { "[" ~ time ~ "] " ~ (channel ~ ".")? ~ level ~ ":"? ~ " "+ ~ message }
    time      = { iso_timestamp }
    channel   = { ASCII_ALPHA_LOWER+ }
    level     = { ASCII_ALPHA_UPPER+ }
    message   = { rest_of_line }
"#)]
struct Bracketed<'a> {
    time: Timestamp,
    channel: Option<&'a str>,
    level: &'a str,
    message: &'a str,
}

/// HAProxy's requests name their client, and have a time without a zone.
#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = r#"
    // include: <common>
    /// example: Jan  2 03:04:05 oven haproxy[7]: 192.0.2.7:5000 [02/Jan/2025:03:04:05.678] in
    syslog   = { syslog_time ~ " " ~ host ~ " " ~ program ~ ("[" ~ pid ~ "]")? ~ ": " ~ (client ~ " [" ~ accepted ~ "] ")? ~ rest_of_line }
    host     = { non_blank }
    program  = { UNTIL("[" | ":") }
    pid      = { unsigned }
    client   = { socket_address }
    accepted = { UNTIL("]") }
"#)]
struct Syslog<'a> {
    syslog_time: TimeOfDay,
    host: &'a str,
    program: &'a str,
    #[cilog(with = str::parse)]
    pid: Option<NonZeroU32>,
    client: Option<SocketAddr>,
    #[cilog(format = "%d/%b/%Y:%H:%M:%S%.f")]
    accepted: Option<Timestamp>,
}

#[test]
fn until_stops_at_its_text_and_at_the_line_end() {
    let line =
        Log4j::parse("2025-01-02T03:04:05,678 INFO [oven 1   ] Baker   : heat: 200").unwrap();
    assert_eq!((line.thread, line.logger, line.message), ("oven 1", "Baker", "heat: 200"));
    assert!(Log4j::parse("2025-01-02T03:04:05,678 INFO [oven\n1] Baker: hot").is_err());
}

#[test]
fn addresses_stated_formats_and_any_from_str_type_are_fields() {
    let line = "Jan  2 03:04:05 oven haproxy[7]: [2001:db8::7]:5000 [02/Jan/2025:03:04:05.678] in";
    let line = Syslog::parse(line).unwrap();
    assert_eq!((line.pid, line.client), (NonZeroU32::new(7), "[2001:db8::7]:5000".parse().ok()));
    assert_eq!(line.accepted, Some(utc("2025-01-02T03:04:05.678Z")));
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = r#"
    dated = { time ~ "|" ~ clock }
    time  = { UNTIL("|") }
    clock = { ANY* }
"#)]
struct Dated {
    #[cilog(format = "%d.%m.%Y %H:%M %z")]
    time: Timestamp,
    #[cilog(format = "%Hh%M")]
    clock: TimeOfDay,
}

#[test]
fn a_stated_format_keeps_its_zone_and_refuses_a_day_that_is_not() {
    let dated = Dated::parse("02.01.2025 04:04 +0100|13h05").unwrap();
    assert_eq!(
        dated,
        Dated { time: utc("2025-01-02T03:04:00Z"), clock: "13:05:00".parse().unwrap() }
    );
    assert!(Dated::parse("30.02.2025 04:04 +0100|13h05").is_err());
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = "// include: <common>")]
struct LogfmtPairs<'a> {
    logfmt_pair: Vec<LogfmtPair<'a>>,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = "// include: <common>")]
struct LogfmtPair<'a> {
    logfmt_key: &'a str,
    #[cilog(with = units::unquoted)]
    logfmt_value: Option<Cow<'a, str>>,
}

#[test]
fn logfmt_gives_its_pairs() {
    let line = LogfmtPairs::parse(r#"level=info msg="a \"hot\" oven" tray= done"#).unwrap();
    let pairs: Vec<_> = line
        .logfmt_pair
        .iter()
        .map(|pair| (pair.logfmt_key, pair.logfmt_value.as_deref()))
        .collect();
    assert_eq!(
        pairs,
        [
            ("level", Some("info")),
            ("msg", Some(r#"a "hot" oven"#)),
            ("tray", Some("")),
            ("done", None)
        ]
    );
}

#[test]
fn nginx_gives_an_address_a_time_and_numbers() {
    let log = std::fs::read_to_string(support::root().join("examples/access.log")).unwrap();
    let access = nginx::Access::parse(log.lines().nth(1).unwrap()).unwrap();
    assert_eq!(
        (access.client, access.time),
        ("2001:db8::7".parse::<IpAddr>().unwrap(), utc("2025-01-02T02:04:09Z"))
    );
    assert_eq!((access.status, access.bytes), (502, 157));
}

#[test]
#[ignore = "reads ../shared"]
fn each_line_that_begins_a_record_of_a_real_log_parses() {
    type Parses = fn(&str) -> bool;
    let logs: [(&str, Parses); 8] = [
        ("dnf-rpm-iso-z", |line| Leveled::parse(line).is_ok()),
        ("vpxd-iso-z", |line| Leveled::parse(line).is_ok()),
        ("java-log4j-iso", |line| Log4j::parse(line).is_ok()),
        ("laravel-bracket-ts", |line| Bracketed::parse(line).is_ok()),
        ("python-cliff-bracket-ts", |line| Bracketed::parse(line).is_ok()),
        ("syslog", |line| Syslog::parse(line).is_ok()),
        ("haproxy-syslog", |line| Syslog::parse(line).is_ok()),
        ("nginx-access-head", |line| nginx::Access::parse(line).is_ok()),
    ];
    for (name, parses) in logs {
        let (file, mut log) =
            (support::shared(&format!("corpus/other/{name}.log.gz")), String::new());
        MultiGzDecoder::new(File::open(file).unwrap()).read_to_string(&mut log).unwrap();
        // The later lines of a message, such as a stack's, have no time.
        let has_time = |line: &&str| {
            line.split(':').nth(2).is_some()
                && line.chars().take(12).filter(char::is_ascii_digit).count() >= 4
        };
        let starts: Vec<_> = log.lines().filter(has_time).collect();
        assert!(!starts.is_empty(), "{name}");
        assert_eq!(starts.iter().find(|line| !parses(line)), None, "{name}");
    }
}
