//! Field types, their JSON, and the errors of a failed parse.

use std::net::IpAddr;

use cilog_core::{Data, Format, Json, Record, TimeOfDay, Timestamp, Value};
use serde_json::json;

use crate::toy::{Line, Message, Toy};

#[derive(Debug, PartialEq)]
struct Shout(String);

impl Value<'_> for Shout {
    fn from_text(text: &str) -> Option<Self> {
        Some(Self(text.to_uppercase()))
    }

    fn to_data(&self) -> Data<'_> {
        Data::Text(&self.0)
    }
}

fn kilobytes(text: &str) -> Option<u64> {
    text.parse::<u64>().ok()?.checked_mul(1_000)
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
struct Fetch<'a> {
    name: Shout,
    #[cilog(rule = "size", with = kilobytes)]
    bytes: u64,
    ratio: Option<f32>,
    cached: bool,
    #[cilog(with = str::parse)]
    address: Vec<IpAddr>,
    body: Option<Json<'a>>,
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
struct Names {
    name: Vec<String>,
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
struct Report<'a> {
    time: Timestamp,
    level: Level,
    origin: Option<Origin<'a>>,
    event: Box<Event<'a>>,
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
enum Level {
    Info,
    InfraFailure,
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
struct Origin<'a> {
    name: &'a str,
    size: u8,
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
enum Event<'a> {
    Nested {
        #[cilog(rule = "clock")]
        time: TimeOfDay,
        event_in: EventIn<'a>,
    },
    Idle,
    Files {
        #[cilog(rule = "origin")]
        files: Vec<Origin<'a>>,
    },
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
enum EventIn<'a> {
    Idle,
    Other(&'a str),
}

#[derive(Debug, Record)]
#[cilog(grammar = "test-fields.pest")]
struct Tree<'a> {
    name: &'a str,
    tree: Option<Box<Self>>,
}

#[derive(Format)]
#[cilog(name = "reports", grammar = "test-fields.pest", record = Report)]
struct Reports;

fn report(text: &str) -> serde_json::Value {
    let entry = json!(Reports::entries(&format!("2025-01-02T03:04:05Z {text}")).next());
    assert_eq!(entry["time"], "2025-01-02T03:04:05.000000000Z");
    json!([entry["kind"], entry["text"], entry["fields"]])
}

#[test]
fn each_field_type_converts_and_serializes() {
    let fetch = Fetch::parse("zlib 3kB at 0.1 (cached) from 10.0.0.1 from 10.0.0.2 [1]").unwrap();
    let wanted = json!({"name": "ZLIB", "bytes": 3000, "ratio": 0.1, "cached": true, "address": ["10.0.0.1", "10.0.0.2"], "body": "[1]"});
    assert_eq!(json!(fetch.to_data()), wanted);
}

#[test]
fn absent_fields_keep_their_keys() {
    let wanted = json!({"name": "A", "bytes": 0, "ratio": null, "cached": false, "address": [], "body": null});
    assert_eq!(json!(Fetch::parse("a 0kB").unwrap().to_data()), wanted);
    assert_eq!(
        report("INFO: idle"),
        json!(["idle", "idle", {"level": "info", "name": null, "size": null}])
    );
}

#[test]
fn backtracking_gives_captures_back() {
    assert_eq!(Names::parse("a,b!").unwrap().name, ["a", "b"]);
    assert_eq!(Names::parse("a,b?").unwrap().name, ["a"]);
}

#[test]
fn the_kind_is_the_innermost_variant_and_the_layers_are_flat() {
    let fields =
        json!({"level": "infra_failure", "name": "a", "size": 1, "time": "10:00:00.000000000"});
    assert_eq!(report("INFRA_FAILURE a#1: > 10:00:00 hello"), json!(["other", "hello", fields]));
}

#[test]
fn a_vec_of_records_is_a_list_of_objects() {
    assert_eq!(
        report("INFO: files a#1 b#2")[2]["files"],
        json!([{"name": "a", "size": 1}, {"name": "b", "size": 2}])
    );
}

#[test]
fn a_recursive_record_nests() {
    assert_eq!(
        json!(Tree::parse("a(b)").unwrap().to_data()),
        json!({"name": "a", "tree": {"name": "b", "tree": null}})
    );
}

#[test]
fn nesting_past_the_limit_is_an_error_that_says_so() {
    let nested = |depth: usize| format!("{}a{}", "a(".repeat(depth - 1), ")".repeat(depth - 1));
    assert!(Tree::parse(&nested(128)).is_ok());
    for depth in [129, 100_000] {
        assert!(
            Tree::parse(&nested(depth))
                .unwrap_err()
                .to_string()
                .ends_with("nests deeper than the limit of 128 levels")
        );
    }
}

#[test]
fn a_value_that_does_not_convert_fails_only_its_alternative() {
    let text = "Finished a in 3s (exit 99999999999)";
    assert_eq!(Message::parse(text), Ok(Message::Text(text)));
    assert_eq!(Toy::entries("2025-02-30T03:04:05Z x").next().unwrap().record, None);
}

#[test]
fn an_error_says_where_the_parse_stopped_and_what_was_expected() {
    let error = Report::parse("2025-01-02T03:04:05Z WARN: idle").unwrap_err();
    assert_eq!(
        (error.offset(), error.to_string().as_str()),
        (21, r#"column 22: expected "INFO" or "INFRA_FAILURE", but found "WARN: idle""#)
    );
    let error = Line::parse("2025-13-02T03:04:05Z x").unwrap_err();
    assert_eq!(error.to_string(), r#"column 1: "2025-13-02T03:04:05Z" is not a valid `time`"#);
    assert_eq!(
        Origin::parse("a#1x").unwrap_err().to_string(),
        r#"column 4: expected the end of the text, but found "x""#
    );
}
