//! No grammar hangs. Each of these would take years without the limit.

use cilog_core::limits::Limit;
use cilog_core::{Format, Record, Registry};
use cilog_load::Grammars;

#[derive(Format)]
#[cilog(grammar = "nested.pest", record = Line)]
struct Nested;

#[derive(Record)]
#[cilog(grammar = "nested.pest")]
struct Line;

fn limits(registry: &Registry, log: &str) -> Vec<Limit> {
    let format = registry.formats().next().unwrap();
    let mut summarizer = registry.summarizer_for(format);
    summarizer.push(log.as_bytes());
    summarizer.finish()[0].overflows.iter().map(|it| it.limit).collect()
}

fn loaded(grammar: &str) -> Registry {
    Grammars::from_text("g.pest", grammar).unwrap().add_to(Registry::new())
}

#[test]
fn nested_lists_pass_the_limit_and_short_ones_parse() {
    let brackets = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for registry in
        [Registry::new().with::<Nested>(), loaded(include_str!("../../grammars/nested.pest"))]
    {
        assert_eq!(limits(&registry, &brackets(60)), [Limit::Work]);
        assert_eq!(limits(&registry, &brackets(8)), []);
    }
    assert!(Line::parse(&brackets(8)).is_ok());
    assert!(Line::parse(&brackets(60)).is_err_and(|error| error.to_string().contains("work")));
}

#[test]
fn so_do_choices_that_double_without_recursion() {
    let level = |n| format!("r{n} = {{ \"a\" ~ (r{0} ~ \"x\" | r{0}) }}\n", n + 1);
    let levels: String = (0..40).map(level).collect();
    let grammar = format!("// format: g\nline = {{ r0 }}\n{levels}r40 = {{ \"a\" }}");
    assert_eq!(limits(&loaded(&grammar), &"a".repeat(41)), [Limit::Work]);
}

#[test]
fn so_do_searches_inside_searches() {
    let grammar = r#"// format: g
        line = { (!((!((!"z" ~ ANY)* ~ "z") ~ ANY)* ~ "y") ~ ANY)* }"#;
    assert_eq!(limits(&loaded(grammar), &"a".repeat(1 << 20)), [Limit::Work]);
}
