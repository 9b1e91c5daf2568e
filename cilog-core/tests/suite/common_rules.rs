//! Every rule of `<common>` converts to its field type, with the right value.

use std::time::Duration;

use cilog_core::{Json, Record, Timestamp};

/// Milliseconds after 2025-01-02T03:04:05Z.
fn after(millis: i128) -> Timestamp {
    Timestamp::from_unix_nanos((1_735_787_045_000 + millis) * 1_000_000).unwrap()
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

macro_rules! rules {
    ($($rule:ident $name:tt: $type:ty, refuses $bad:literal, { $($text:literal => $value:expr,)+ })+) => {
        const TESTED: &[&str] = &[$($name,)+ "embedded_json", "logfmt_pair", "logfmt_key", "logfmt_value"];
        $(
            #[test]
            fn $rule() {
                #[derive(Record)]
                #[cilog(grammar = "test-common.pest", rule = $name)]
                struct Field($type);

                $(assert_eq!(Field::parse($text).unwrap().0, $value, "{:?}", $text);)+
                assert!(Field::parse($bad).is_err());
            }
        )+
    };
}

rules! {
    iso_timestamp "iso_timestamp": Timestamp, refuses "2025-13-02T03:04:05Z", {
        "2025-01-02T03:04:05Z" => after(0),
        "2025-01-02 03:04:05,678" => after(678),
        "2025-01-01T20:04:05.5-07:00" => after(500),
        "2025-01-02T04:34:05+0130" => after(0),
    }
    slashed_timestamp "slashed_timestamp": Timestamp, refuses "2025/01/02", {
        "2025/01/02 03:04:05.678" => after(678),
    }
    spaced_zone_timestamp "spaced_zone_timestamp": Timestamp, refuses "2025-01-02 03:04:05 CET", {
        "2025-01-02 04:04:05 +0100" => after(0),
        "2025-01-02 03:04:05.5 UTC" => after(500),
        "2025-01-02 03:04:05 GMT" => after(0),
    }
    day_first_timestamp "day_first_timestamp": Timestamp, refuses "30 Feb 2025 03:04:05", {
        "Thu, 02 Jan 2025 04:04:05 +0100" => after(0),
        "2 January 2025 03:04:05 GMT" => after(0),
        "02-Jan-2025 03:04:05.678" => after(678),
    }
    month_first_timestamp "month_first_timestamp": Timestamp, refuses "Jan 2, 2025 13:04:05 PM", {
        "Jan 02, 2025 3:04:05 AM" => after(0),
        "January 1 2025 10:04:05 PM -05:00" => after(0),
    }
    ctime_timestamp "ctime_timestamp": Timestamp, refuses "Thu Jan  2 03:04:05 CST 2025", {
        "Thu Jan  2 03:04:05 UTC 2025" => after(0),
        "Thu Jan 2 04:04:05 2025 +0100" => after(0),
    }
    access_log_timestamp "access_log_timestamp": Timestamp, refuses "02/01/2025:03:04:05", {
        "02/Jan/2025:04:04:05 +0100" => after(0),
        "02/Jan/2025 03:04:05.5" => after(500),
    }
    twelve_hour_time "twelve_hour_time": cilog_core::TimeOfDay, refuses "0:04:05 AM", {
        "3:04:05 AM" => after(0).time_of_day(),
        "12:04:05 AM" => after(-3 * 3_600_000).time_of_day(),
        "12:04:05 PM" => after(9 * 3_600_000).time_of_day(),
    }
    syslog_time "syslog_time": cilog_core::TimeOfDay, refuses "Jan  2 24:04:05", {
        "Jan  2 03:04:05" => after(0).time_of_day(),
    }
    unix_timestamp "unix_timestamp": Timestamp, refuses "-1", {
        "1735787045" => after(0),
        "1735787045.678" => after(678),
    }
    time_of_day "time_of_day": cilog_core::TimeOfDay, refuses "25:00:00", {
        "03:04:05" => after(0).time_of_day(),
        "03:04:05,678" => after(678).time_of_day(),
    }
    go_duration "go_duration": Duration, refuses "3", {
        "1h2m3.5s" => ms(3_723_500),
        "1000µs" => ms(1),
        "1000μs" => ms(1),
        "1ms500us500000ns" => ms(2),
    }
    worded_duration "worded_duration": Duration, refuses "3 weeks", {
        "3 minutes 12 seconds" => ms(192_000),
        "1 hr, 2 mins" => ms(3_720_000),
        "1 day 1 hour 1 sec 5 milliseconds" => ms(90_001_005),
    }
    spaced_duration "spaced_duration": Duration, refuses "3 steps", {
        "1m 23s" => ms(83_000),
        "4.5 s" => ms(4_500),
        "1d 1h 2 min 7 ms" => ms(90_120_007),
    }
    clock_duration "clock_duration": Duration, refuses "1:2", {
        "1:02:03" => ms(3_723_000),
        "02:03.5" => ms(123_500),
    }
    unsigned "unsigned": u8, refuses "256", {
        "042" => 42,
    }
    signed "signed": i32, refuses "-", {
        "-1" => -1,
        "7" => 7,
    }
    decimal "decimal": f64, refuses "-1", {
        "91.03" => 91.03,
        "3e-05" => 0.00003,
    }
    signed_decimal "signed_decimal": f64, refuses "1.", {
        "-0.25" => -0.25,
        "+1E3" => 1000.0,
    }
    sha1_hash "sha1_hash": String, refuses "0a1b2c3", {
        "0123456789abcdef0123456789abcdef01234567" => "0123456789abcdef0123456789abcdef01234567",
    }
    sha256_hash "sha256_hash": String, refuses "0123456789abcdef0123456789abcdef01234567", {
        "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef" => "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
    }
    hex_hash "hex_hash": String, refuses "0a1b2c", {
        "0a1b2c3" => "0a1b2c3",
    }
    hyphenated_uuid "hyphenated_uuid": String, refuses "01234567-89ab", {
        "01234567-89ab-cdef-0123-456789abcdef" => "01234567-89ab-cdef-0123-456789abcdef",
    }
    ip_address "ip_address": std::net::IpAddr, refuses "192.0.2.256", {
        "192.0.2.7" => std::net::IpAddr::from([192, 0, 2, 7]),
        "::1" => std::net::Ipv6Addr::LOCALHOST,
        "::ffff:192.0.2.7" => std::net::Ipv4Addr::new(192, 0, 2, 7).to_ipv6_mapped(),
    }
    socket_address "socket_address": std::net::SocketAddr, refuses "192.0.2.7:65536", {
        "192.0.2.7:443" => ([192, 0, 2, 7], 443).into(),
        "[::1]:80" => (std::net::Ipv6Addr::LOCALHOST, 80).into(),
    }
    quoted_string "quoted_string": String, refuses r#""a\""#, {
        r#""a \" b""# => r#""a \" b""#,
    }
    quoted_text "quoted_text": String, refuses r#"a " b"#, {
        r#"a \" b"# => r#"a \" b"#,
    }
    logfmt_pairs "logfmt_pairs": String, refuses r#"a="b"#, {
        r#"a=1 b="2 3" c"# => r#"a=1 b="2 3" c"#,
    }
    any_url "any_url": String, refuses "example.com", {
        "git+ssh://example.com/a?b=2" => "git+ssh://example.com/a?b=2",
    }
    non_blank "non_blank": String, refuses "a b", {
        "linux-6.1" => "linux-6.1",
    }
    rest_of_line "rest_of_line": String, refuses "a\nb", {
        "a b" => "a b",
        "" => "",
    }
    end_of_message "end_of_message": String, refuses " more", {
        " \nmore" => " \nmore",
    }
}

#[test]
fn embedded_json() {
    #[derive(Record)]
    #[cilog(grammar = "test-common.pest")]
    struct EmbeddedJson<'a>(Json<'a>);

    let text = r#"["a \"]\" b"]"#;
    let json = EmbeddedJson::parse(text).unwrap().0;
    assert_eq!(json.as_str(), text);
    #[cfg(feature = "json")]
    assert_eq!(json.decode::<Vec<String>>().unwrap(), [r#"a "]" b"#]);
    assert!(EmbeddedJson::parse("[[1]").is_err());
}

#[test]
fn no_rule_is_left_out() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../grammars/common.pest");
    let common = std::fs::read_to_string(path).unwrap();
    let reference = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/derive.md");
    let reference = std::fs::read_to_string(reference).unwrap();
    for (rule, _) in common
        .lines()
        .filter(|line| !line.starts_with("//"))
        .filter_map(|line| line.split_once(" = "))
    {
        let rule = rule.trim_end();
        assert!(TESTED.contains(&rule), "`{rule}` has no case here");
        assert!(reference.contains(&format!("`{rule}`")), "docs/derive.md lacks `{rule}`");
    }
}
