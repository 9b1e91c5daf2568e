//! Why a text is not a record.

use std::fmt;

use crate::limits::{self, Limit};
use crate::runtime::Notes;

/// Where a parse stopped, and what was expected there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseError {
    offset: usize,
    line: usize,
    column: usize,
    reason: String,
}

impl ParseError {
    pub(super) fn new(text: &str, notes: &Notes, limit: Option<Limit>) -> Self {
        let (offset, reason) = match notes.bad_value {
            _ if limit == Some(Limit::Work) => {
                (notes.furthest, "the grammar backtracks past the limit of work".to_owned())
            }
            _ if limit.is_some() => (
                notes.furthest,
                format!("the text nests deeper than the limit of {} levels", limits::DEPTH),
            ),
            Some((rule, start, end)) => {
                (start, format!("{} is not a valid `{rule}`", quoted(&text[start..end])))
            }
            None => {
                let expected: Vec<String> =
                    notes.expected.iter().map(ToString::to_string).collect();
                let found = match &text[notes.furthest..] {
                    "" => "the text ends".to_owned(),
                    rest => format!("found {}", quoted(rest)),
                };
                (notes.furthest, format!("expected {}, but {found}", or_list(&expected)))
            }
        };
        let before = &text[..offset];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|c| *c != '\n').count();
        Self { offset, line, column, reason }
    }

    /// The byte of the text at which the parse stopped.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

fn or_list(items: &[String]) -> String {
    match items {
        [] => "other text".to_owned(),
        [only] => only.clone(),
        [shown @ .., last] if shown.len() <= 8 => format!("{} or {last}", shown.join(", ")),
        _ => format!("{} or {} more", items[..8].join(", "), items.len() - 8),
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 1 {
            write!(f, "line {}, ", self.line)?;
        }
        write!(f, "column {}: {}", self.column, self.reason)
    }
}

impl std::error::Error for ParseError {}
