//! pest's stack, where the random grammars do not go.

use std::borrow::Cow;

use cilog_core::{Format, Record, conformance};

#[derive(Debug, Record)]
#[cilog(grammar_inline = r#"
    /// example: cat <<END
    /// | ENDLESS
    /// | END
    heredoc = { "cat <<" ~ PUSH(mark) ~ "\n" ~ body ~ "\n" ~ POP ~ EOI }
    mark = { ASCII_ALPHA+ }
    body = { (!("\n" ~ PEEK ~ EOI) ~ ANY)* }
"#)]
struct Heredoc<'a> {
    mark: &'a str,
    body: Cow<'a, str>,
}

#[derive(Debug, Record)]
#[cilog(grammar_inline = r#"line = { POP | PEEK | DROP | "x" }"#)]
struct Line;

#[derive(Format)]
#[cilog(name = "empty", grammar_inline = r#"line = { "x" }"#, record = Line)]
struct Inline;

#[derive(Debug, Record)]
#[cilog(grammar_inline = r#"endless = { PUSH("a"?) ~ (PEEK ~ PUSH("a"?))* ~ "!" }"#)]
struct Endless;

#[test]
fn a_field_can_be_pushed_and_a_later_one_can_end_at_it() {
    let found = Heredoc::parse("cat <<EOF\nEOF?\nEOF").unwrap();
    assert!(matches!(found, Heredoc { mark: "EOF", body: Cow::Borrowed("EOF?") }));
    let error = Heredoc::parse("cat <<EOF\nEOF?\nEND").unwrap_err().to_string();
    assert!(error.starts_with("line 3, "), "{error}");
}

#[test]
fn an_empty_stack_matches_nothing() {
    assert!(Line::parse("x").is_ok() && Line::parse("").is_err());
}

#[test]
fn a_format_can_have_an_inline_grammar() {
    assert_eq!(conformance::check::<Inline>("x\ny\n").unparsed, 1);
}

#[test]
fn a_loop_that_takes_nothing_ends_at_the_limit_of_work() {
    assert!(Endless::parse("!").unwrap_err().to_string().contains("limit of work"));
}
