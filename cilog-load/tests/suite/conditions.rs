//! Flags, and the meanings that steer others.

use crate::support::{format, summary};

/// The words that `note` has listed.
fn noted(rules: &str, choice: &str, log: &str) -> String {
    let rules = format!("{rules}\nword = {{ ASCII_ALPHA+ }}");
    let job = summary(&format("SOI", choice, &rules), &log.replace("; ", "\n"));
    match job.facts.get("words") {
        Some(cilog_core::Fact::List(words)) => words.join(" "),
        _ => String::new(),
    }
}

#[test]
fn a_flag_lasts_as_long_as_it_says() {
    let log = "begin s; ? a; on; # ; ? b; ? c; begin t; ? d; off; ? e";
    for (lasting, words) in
        [("", "b c d"), (" for step", "b c"), (" for next", "b"), (" for record", "")]
    {
        let rules = format!(
            r##"/// means: step start "{{word}}"
            begin = {{ "begin " ~ word ~ EOI }}
            /// means: set lit{lasting}
            on = {{ "on" ~ EOI }}
            /// means: clear lit
            off = {{ "off" ~ EOI }}
            /// means: ignore
            remark = {{ "#" ~ ANY* }}
            /// means: fact words list "{{word}}" if lit
            note = {{ "? " ~ word ~ EOI }}"##
        );
        assert_eq!(noted(&rules, "begin | on | off | remark | note", log), words, "{lasting}");
    }
}

#[test]
fn a_condition_asks_which_rules_have_matched() {
    let rules = r#"/// means: fact words list "{word}" if hot and not wet or dry
        note = { hot? ~ wet? ~ dry? ~ " " ~ word ~ EOI }
        hot = { "1" }
        wet = { "2" }
        dry = { "3" }"#;
    assert_eq!(noted(rules, "note", "1 a; 12 b; 23 c; 2 d"), "a c");
}

#[test]
fn only_if_also_skips_the_rules_inside() {
    let rules = r#"/// means: only if not failed
        note = { "? " ~ item ~ EOI }
        /// means: fact words list
        item = { word }
        /// means: outcome failure
        lost = { "lost" ~ EOI }"#;
    assert_eq!(noted(rules, "note | lost", "? a; lost; ? b"), "a");
}

#[test]
fn a_text_can_be_read_again_as_another_rule() {
    let rules = r#"/// means: read inner "{rest}"
        note = { "? " ~ rest }
        rest = { ANY* }
        /// means: fact words list "{word}"
        inner = { "<" ~ word ~ ">" }"#;
    assert_eq!(noted(rules, "note", "? <a>; ? b; <c>; ? <d> e"), "a");
}

#[test]
fn what_is_held_waits_for_its_confirmation() {
    let rules = r#"/// means: hold
        /// means: fact words list "{word}"
        note = { "? " ~ word ~ EOI }
        /// means: confirm
        yes = { "yes" ~ EOI }
        /// means: retract
        no = { "no" ~ EOI }"#;
    assert_eq!(
        noted(rules, "note | yes | no", "? a; yes; ? b; no; yes; ? c; ? d; yes; ? e"),
        "a d"
    );
}
