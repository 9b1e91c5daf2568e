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
fn a_list_matches_what_the_optimiser_makes_of_it() {
    for (rule, text, end) in [
        (r#"r = { ("a" ~ "b")* ~ "a" }"#, "abab", Some(3)),
        (r#"r = { ("a" ~ "b"){0,} ~ "a" }"#, "abab", Some(3)),
        (r#"r = { ("a" ~ "b" | "a" ~ "c")* ~ "a" }"#, "ac", Some(1)),
        (r#"r = @{ ("ab" ~ ANY)* ~ "a" ~ "b" }"#, "ab!", Some(2)),
        (r#"r = { ("a" ~ "b")+ ~ "a" }"#, "abab", None),
    ] {
        let grammar = grammar(rule).unwrap();
        assert_eq!(grammar.run_rule(grammar.find("r").unwrap(), text).end, end, "{rule}");
    }
}

fn grammar(text: &str) -> Result<Grammar, String> {
    Grammar::new(Source::inline("test.pest", text)).map_err(|errors| errors[0].to_string())
}
