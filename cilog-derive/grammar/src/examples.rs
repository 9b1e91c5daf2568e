//! `/// example:` lines, and the check that their rules match them.

use crate::{Error, Grammar, MAX_DEPTH, Place};

/// Text that a rule must match in full.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// The text, with its lines joined and its control pictures replaced.
    pub text: String,
    /// Its first line.
    pub place: Place,
}

pub(crate) fn from_docs<'i>(docs: impl Iterator<Item = (Place, &'i str)>) -> Vec<Example> {
    let decode = |text: &str| {
        let text = text.strip_prefix(' ').unwrap_or(text);
        text.replace('␉', "\t").replace('␍', "\r").replace('␛', "\x1b")
    };
    let mut examples: Vec<Example> = Vec::new();
    let mut is_open = false;
    for (place, doc) in docs {
        let doc = doc.trim_start_matches('/').trim_start().trim_end_matches(['\r', '\n']);
        if let Some(text) = doc.strip_prefix("example:") {
            examples.push(Example { text: decode(text), place });
            is_open = true;
        } else if let (true, Some(more), Some(last)) =
            (is_open, doc.strip_prefix('|'), examples.last_mut())
        {
            last.text.push('\n');
            last.text.push_str(&decode(more));
        } else {
            is_open = false;
        }
    }
    examples
}

impl Grammar {
    /// The examples that their own rules do not match in full.
    pub fn example_errors(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        for (id, rule) in self.rules() {
            for Example { text, place } in &rule.examples {
                let attempt = self.run_rule(id, text);
                if attempt.end == Some(text.len()) {
                    continue;
                }
                let (taken, rest) = text.split_at(attempt.furthest);
                let why = match (taken, rest) {
                    _ if attempt.too_deep => format!("it nests deeper than {MAX_DEPTH} levels"),
                    ("", _) => format!("at its start, expected {}", attempt.expected()),
                    (_, "") => format!("at its end, expected {}", attempt.expected()),
                    _ => format!(
                        "after {taken:?}, expected {} but found {rest:?}",
                        attempt.expected()
                    ),
                };
                let message = format!(
                    "rule `{}` does not match this example in full: {why}; correct the example or the rule",
                    rule.name
                );
                errors.push(Error::at(place, message));
            }
        }
        errors
    }
}
