//! Shapes in which the derive once departed from pest.

use cilog_core::{Format, Record, conformance};
use cilog_grammar::{Grammar, Source, plan};

#[derive(Record)]
#[cilog(grammar = "findings.pest")]
struct Words<'a> {
    word: Vec<&'a str>,
}

#[derive(Format)]
#[cilog(name = "words", grammar = "findings.pest", record = Words)]
struct WordLog;

#[test]
fn a_field_takes_the_pairs_inside_a_comment() {
    assert_eq!(Words::parse("a#b#c").unwrap().word, ["a", "b", "c"]);
    conformance::check::<WordLog>("a#b#c\na#b##c#d\na#b");
}

#[test]
fn recursion_that_leaves_an_atomic_rule_is_refused_between_a_record_and_its_field() {
    let grammar = grammar(include_str!("../../grammars/findings.pest")).unwrap();
    let rule = |name| grammar.find(name).unwrap();
    let plan = plan::Plan::of(&grammar, rule("outer"), &[plan::Target::Rule(rule("digit"))]);
    assert_eq!(plan.err(), Some(rule("shown")));
}

#[test]
fn a_list_that_the_optimiser_makes_and_then_rewrites_is_refused() {
    for rule in [
        r#"r = { ("a" ~ "b")* ~ "a" }"#,
        r#"r = { ("a" ~ "b"){0,} ~ "a" }"#,
        r#"r = { ("a" ~ "b" | "a" ~ "c")* ~ "a" }"#,
        r#"r = @{ ("ab" ~ ANY)* ~ "a" ~ "b" }"#,
    ] {
        assert!(grammar(rule).unwrap_err().contains("write `a ~ (b ~ a)*`"), "{rule}");
    }
}

#[test]
fn a_list_that_the_optimiser_leaves_is_accepted() {
    for rule in [r#"r = { ("a" ~ "b")* ~ "a" ~ "c" }"#, r#"r = { ("a" ~ "b")+ ~ "a" }"#] {
        grammar(rule).unwrap();
    }
}

fn grammar(text: &str) -> Result<Grammar, String> {
    Grammar::new(Source::inline("test.pest", text)).map_err(|errors| errors[0].to_string())
}
