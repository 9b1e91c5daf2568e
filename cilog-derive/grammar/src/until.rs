//! Spells out `UNTIL(x)`, the one thing that a grammar can say and pest cannot: the text up to `x`, on this line.

use pest_meta::parser::{self, Rule as Meta};

const UNTIL: &str = "UNTIL(";
/// It has the same form and length, so pest's reader can find each bracket's end.
const STAND_IN: &str = "PUSH (";

/// The text as plain pest. No line moves.
pub(crate) fn expand(text: &str) -> Option<String> {
    if !text.contains(UNTIL) {
        return None;
    }
    let readable = text.replace(UNTIL, STAND_IN);
    // With the stand-ins, the reader reports the real fault and not the first `UNTIL`.
    let Ok(pairs) = parser::parse(Meta::grammar_rules, &readable) else { return Some(readable) };
    let mut edits = Vec::new();
    for span in
        pairs.flatten().filter(|pair| pair.as_rule() == Meta::_push).map(|pair| pair.as_span())
    {
        if text[span.start()..].starts_with(UNTIL) {
            edits.push((span.start()..span.start() + UNTIL.len(), "((!("));
            edits.push((span.end() - 1..span.end(), r#" | "\n") ~ ANY)*)"#));
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    let (mut expanded, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        expanded.extend([&text[copied..range.start], replacement]);
        copied = range.end;
    }
    Some(expanded + &text[copied..])
}
