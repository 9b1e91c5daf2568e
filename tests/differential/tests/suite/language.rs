//! A grammar written for a data format, bound to recursive types.

use cilog_core::{Format, Record, conformance, limits};

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "json.pest")]
struct Document<'a> {
    element: Element<'a>,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "json.pest")]
enum Element<'a> {
    Object { member: Vec<Member<'a>> },
    Array { element: Vec<Element<'a>> },
    String { content: &'a str },
    Number(f64),
    Boolean(Boolean),
    Null,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "json.pest")]
struct Member<'a> {
    key: &'a str,
    element: Element<'a>,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "json.pest")]
enum Boolean {
    True,
    False,
}

#[derive(Format)]
#[cilog(name = "json", grammar = "json.pest", record = Document)]
struct JsonLines;

fn nested(depth: u32) -> String {
    "[".repeat(depth as usize) + &"]".repeat(depth as usize)
}

#[test]
fn whitespace_and_comments_are_skipped_but_not_in_a_string() {
    let parsed = Document::parse(" { \"k\" : [ 1, /* x */ true,\n\" /**/ \" ] } // end").unwrap();
    let element = vec![
        Element::Number(1.0),
        Element::Boolean(Boolean::True),
        Element::String { content: " /**/ " },
    ];
    let member = vec![Member { key: "\"k\"", element: Element::Array { element } }];
    assert_eq!(parsed.element, Element::Object { member });
}

#[test]
fn good_and_bad_documents_parse_as_in_pest() {
    let log = "{\"a\": {\"b\": [null, false]}}\n[1 2]\n[1,]\n- 1\n01\n[/* open ]\n\"é\\n\" // c";
    let report = conformance::check::<JsonLines>(log);
    assert_eq!((report.examples, report.records, report.bad_values), (4, 7, 0));
}

#[test]
fn nesting_past_the_limit_is_an_error_that_says_so() {
    // A level of this grammar counts twice: as an `element`, and as an `array`.
    assert!(Document::parse(&nested(limits::DEPTH / 2 - 1)).is_ok());
    let error = Document::parse(&nested(100_000)).unwrap_err().to_string();
    assert!(error.contains(&limits::DEPTH.to_string()), "{error}");
}

#[test]
fn conformance_counts_the_allowed_departures() {
    let report = conformance::check::<JsonLines>(format!("1\n1e999\n{}", nested(100_000)));
    assert_eq!((report.bad_values, report.too_deep), (1, 1));
}
