//! Timestamps, times of day and durations.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use cilog_core::{TimeOfDay, Timestamp, Value};

fn stamp(text: &str) -> Option<String> {
    Timestamp::from_text(text).map(|it| it.to_string())
}

#[test]
fn every_spelling_of_an_instant_reads_alike() {
    for text in [
        "2024-02-29T23:30:00.5Z",
        "2024-02-29 23:30:00,500",
        "2024-03-01T01:00:00.50+01:30",
        "2024-02-29T16:30:00.5-0700",
        "1709249400.5",
    ] {
        assert_eq!(stamp(text).as_deref(), Some("2024-02-29T23:30:00.500000000Z"), "{text}");
    }
}

#[test]
fn impossible_times_do_not_convert() {
    let dates =
        ["2025-13-01", "2025-00-01", "2025-01-00", "2025-04-31", "2025-02-29", "1900-02-29"];
    let others = [
        "2025-01-01T24:00:00Z",
        "2025-01-01T00:00:00+24:00",
        "2025-01-01T00:00:00.",
        "9999-12-31T23:59:59-01:00",
        "999999999999999",
        "Jan  2 03:04:05",
        "2 Jan 2025 03:04:05 CST",
        "",
    ];
    for text in
        dates.map(|date| format!("{date}T00:00:00Z")).iter().map(String::as_str).chain(others)
    {
        assert_eq!(stamp(text), None, "{text}");
    }
}

#[test]
fn days_follow_each_other_across_the_calendar() {
    let days = (0..10_000).step_by(97).chain(1999..=2001).chain([9_999]).flat_map(|year| {
        (1..=12).flat_map(move |month| {
            (1..=31).map(move |day| format!("{year:04}-{month:02}-{day:02}T00:00:00.000000000Z"))
        })
    });
    for text in days {
        if let Some(time) = Timestamp::from_text(&text) {
            assert_eq!(time.to_string(), text);
        }
    }
    let [first, last] =
        ["2000-01-01T00:00:00Z", "2400-01-01T00:00:00Z"].map(|it| it.parse::<Timestamp>().unwrap());
    assert_eq!(last.duration_since(first), Some(Duration::from_secs(146_097 * 86_400)));
}

#[test]
fn a_timestamp_converts_to_and_from_system_time() {
    for (text, time) in [
        ("1970-01-01T00:00:01.5Z", UNIX_EPOCH + Duration::from_millis(1_500)),
        ("1969-12-31T23:59:58.5Z", UNIX_EPOCH - Duration::from_millis(1_500)),
    ] {
        let stamp: Timestamp = text.parse().unwrap();
        assert_eq!((SystemTime::try_from(stamp), Timestamp::try_from(time)), (Ok(time), Ok(stamp)));
    }
}

#[test]
fn a_time_of_day_has_nine_decimals() {
    assert_eq!(TimeOfDay::from_text("23:59:58.25").unwrap().to_string(), "23:59:58.250000000");
    assert_eq!(TimeOfDay::from_text("23:60:00"), None);
}

#[test]
fn durations_read_in_units_words_clocks_and_seconds() {
    let micros = |text| Duration::from_text(text).map(|it| it.as_micros());
    for text in
        ["1m3.5s", "63500ms", "1 minute, 3.5 seconds", "1:03.5", "0:01:03.5", "63.5", "6.35e1"]
    {
        assert_eq!(micros(text), Some(63_500_000), "{text}");
    }
    assert_eq!(micros("850µs"), Some(850));
    for text in ["", "-1s", "3 parsecs", "1m3", "99999999999999999999h", "inf"] {
        assert_eq!(micros(text), None, "{text}");
    }
}

#[test]
fn fractions_of_any_length_read_and_write_exactly() {
    let (mut rng, mut stamps) =
        (fastrand::Rng::with_seed(1), cilog_core::engine::Stamps::default());
    for _ in 0..20_000 {
        let digits: String = (0..rng.usize(1..12)).map(|_| rng.digit(10)).collect();
        let (second, zone) = (rng.u8(..2), ["", "Z", "+00:00"][rng.usize(..3)]);
        let time =
            Timestamp::from_text(&format!("2025-01-02T03:04:0{second}.{digits}{zone}")).unwrap();
        let wanted = format!("2025-01-02T03:04:0{second}.{digits:0<9.9}Z");
        let mut written = Vec::new();
        stamps.write(time, &mut written);
        assert_eq!((time.to_string().as_str(), &written[..]), (wanted.as_str(), wanted.as_bytes()));
    }
}
