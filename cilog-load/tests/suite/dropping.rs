//! `drop` takes the same out of a log, loaded or compiled.

use cilog_core::{Format, Registry};
use cilog_load::Grammars;

#[derive(Format)]
#[cilog(grammar = "asides.pest", record = Line)]
struct Asides;

#[derive(cilog_core::Record)]
#[cilog(grammar = "asides.pest")]
struct Line;

fn lines(log: &str) -> Vec<String> {
    let loaded = Grammars::read(["grammars/asides.pest"]).unwrap().add_to(Registry::new());
    let (mut reader, mut lines) = (loaded.formats().next().unwrap().reader(), Vec::new());
    for chunk in log.as_bytes().chunks(3) {
        reader.push(chunk).for_each(|entry| lines.push(entry.text.to_owned()));
    }
    reader.finish().for_each(|entry| lines.push(entry.text.to_owned()));
    assert!(Asides::clean(log.as_bytes()).lines().eq(&lines));
    lines
}

#[test]
fn matches_go_from_anywhere_in_a_line_and_span_none() {
    assert_eq!(lines("(a)é(b)(c)d(é)\r\n(e\nf)"), ["éd", "(e", "f)"]);
}

#[test]
fn the_rule_sees_escapes_and_each_lines_start() {
    assert_eq!(lines("a\n\x1b[1mbc\x1b[1md"), ["a", "cd"]);
}

#[test]
fn a_rule_that_reads_a_line_again_and_again_gives_up() {
    let line = "(".repeat(1 << 20);
    assert_eq!(lines(&format!("{line}\n(a)b")), [&line, "b"]);
}
