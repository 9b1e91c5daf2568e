//! The conformance check fails when it should: here, pest is given another grammar than the record.

use cilog_core::{Format, Record, Registry, conformance};

#[derive(Record)]
#[cilog(grammar = "sum.pest")]
struct Sum {
    term: Vec<u32>,
}

#[derive(Format)]
#[cilog(name = "other", grammar = "other-sum.pest", record = Sum)]
struct Other;

#[derive(Format)]
#[cilog(name = "example", grammar = "example-sum.pest", record = Sum)]
struct WithExample;

fn difference(log: &str) -> String {
    let registry = Registry::new().with::<Other>();
    conformance::check_any(registry.format("other").unwrap(), log).unwrap_err().to_string()
}

#[test]
fn another_verdict() {
    assert_eq!(
        difference("1+2\n1-2"),
        "format `other`, line 2, rule `sum`: cilog stops at byte 1, but pest matches all of it\n  text: \"1-2\""
    );
}

#[test]
fn another_capture() {
    let how = "cilog captures `term` = \"0\" at byte 0, but pest `term` = \"1\" at byte 2";
    assert!(difference("0+1").contains(how));
}

#[test]
#[should_panic = "the example at grammars/example-sum.pest:1, rule `sum`: cilog stops at byte 1"]
fn an_example_without_any_log() {
    conformance::check::<WithExample>("");
}
