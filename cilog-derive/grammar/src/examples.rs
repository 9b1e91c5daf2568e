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

impl Example {
    /// The text as a tool gets it, in which the last line has its end too.
    pub fn lines(&self) -> String {
        format!("{}\n", self.text.strip_suffix('\n').unwrap_or(&self.text))
    }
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
        let tool = self.header("tool");
        let entries =
            tool.map(|tool| self.entries(self.tool_rule(&tool.value))).unwrap_or_default();
        for (id, rule) in self.rules().filter(|(_, rule)| !rule.examples.is_empty()) {
            let entry = entries.iter().find(|entry| entry.rule == Some(id));
            for example @ Example { text, place } in &rule.examples {
                let (attempt, lines) = (self.run_rule(id, text), example.lines());
                // An entry takes the rest of its last line.
                let takes_lines = || match entry {
                    Some(entry) => {
                        self.run(&entry.expr, &lines).end > Some(last_line_start(&lines))
                    }
                    // A wrapper takes only a prefix, also where it is a part of an entry.
                    None if rule.means("wrapper") => attempt.end > Some(0),
                    None => tool.is_some() && self.run_rule(id, &lines).end == Some(lines.len()),
                };
                if attempt.end == Some(text.len()) || takes_lines() {
                    continue;
                }
                let (attempt, text) = match tool {
                    Some(_) => (self.run_rule(id, &lines), &lines),
                    None => (attempt, text),
                };
                let (taken, rest) = text.split_at(attempt.furthest);
                let is_at_blank =
                    taken.ends_with(char::is_whitespace) || rest.starts_with(char::is_whitespace);
                let why = match (taken, rest) {
                    _ if attempt.too_deep => format!("it nests deeper than {MAX_DEPTH} levels"),
                    _ if attempt.is_spent() => "the rule backtracks too much on it".to_owned(),
                    ("", _) => format!("at its start, expected {}", attempt.expected()),
                    (_, "") => format!("at its end, expected {}", attempt.expected()),
                    _ => format!(
                        "after {taken:?}, expected {} but found {rest:?}",
                        attempt.expected()
                    ),
                };
                let message = format!(
                    "rule `{}` does not match this example in full: {why}; correct the example or the rule{}",
                    rule.name,
                    if is_at_blank { self.whitespace_note(id) } else { String::new() }
                );
                errors.push(Error::at(place, message));
            }
        }
        errors
    }
}

fn last_line_start(lines: &str) -> usize {
    lines.trim_end_matches('\n').rfind('\n').map_or(0, |end| end + 1)
}
