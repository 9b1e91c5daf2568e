//! Detection, and replacing a format.

use cilog_core::{AnyReader, Format, PlainLine, Reader, Registry};

use crate::toy::{Line, Toy};

#[derive(Format)]
#[cilog(name = "unmarked", grammar = "toy.pest", record = Line)]
struct Unmarked;

#[derive(Format)]
#[cilog(name = "toy", system = "other", grammar = "plain.pest", record = PlainLine)]
struct OtherToy;

fn detect(log: &str) -> &'static str {
    Registry::new().with::<Unmarked>().with::<Toy>().detect(log.as_bytes()).name()
}

#[test]
fn one_marker_outweighs_lines_that_merely_parse() {
    assert_eq!(detect("a\nb\nc\n2025-01-02T03:04:05Z Starting build\n"), "toy");
}

#[test]
fn without_a_marker_half_of_the_lines_must_parse() {
    assert_eq!(detect("a\n\n\n2025-01-02T03:04:05Z hello\n"), "unmarked");
    assert_eq!(detect("a\nb\n2025-01-02T03:04:05Z hello\n"), "plain");
}

#[test]
fn a_marker_is_found_after_long_output() {
    assert_eq!(
        detect(&("output\n".repeat(30_000) + "2025-01-02T03:04:05Z Starting build\n")),
        "toy"
    );
}

#[test]
fn a_format_that_parses_anything_claims_nothing() {
    assert_eq!(Registry::new().with::<OtherToy>().detect(b"hello\n").name(), "plain");
}

#[test]
fn with_replaces_a_format_of_the_same_name() {
    let registry = Registry::new().with::<Toy>().with::<OtherToy>();
    assert_eq!(registry.formats().map(|it| it.system()).collect::<Vec<_>>(), ["other", "plain"]);
}

const _: () = {
    const fn can_move<T: Send + 'static>() {}
    const fn can_share<T: Clone + Send + Sync>() {}
    can_move::<(Reader<Toy>, AnyReader)>();
    can_share::<Registry>();
};
