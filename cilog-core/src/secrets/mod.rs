//! Masks secrets in what leaves the library. The shapes are in `grammars/secrets.pest`.
//!
//! A job is read with its secrets in place, and its summary is masked at the end. That is far less text than the
//! log, and two tests that differ only in a secret are still counted as two.

mod clues;
mod passing_lines;
mod private_keys;
mod summary;
mod test_ids;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use cilog_derive::Tool;
use cilog_meaning::entry_bits::SECRETS;
use cilog_meaning::{Capture, Meaning};

use self::clues::Clues;
pub(crate) use self::passing_lines::LineMasker;
pub(crate) use self::test_ids::TestIds;
use crate::limits::{TEXT_BYTES, char_boundary_before, kept};
use crate::matches::Meanings;
use crate::runtime::Marks;
use crate::tools::{AnyTool, Tool as _, Tools};

const MASK: &str = "***";

/// Before a long line is cut, this much more of it is read. A password in a URL is known only by the `@` after it.
const BYTES_PAST_CUT: usize = 6_000;

#[derive(Tool)]
#[cilog(grammar = "secrets.pest")]
struct BuiltInShapes;

/// Some grammars that have shapes of secret.
#[derive(Debug)]
struct Shapes {
    grammars: Vec<&'static Meanings>,
    clues: Clues,
}

impl Shapes {
    fn new(tools: &[AnyTool]) -> Self {
        Self {
            grammars: tools.iter().filter_map(|tool| tool.meanings).collect(),
            clues: Clues::new(tools),
        }
    }
}

/// A registry's shapes of secret, and whether they are masked.
#[derive(Debug, Clone, Default)]
pub(crate) struct Secrets {
    tools: Arc<Tools>,
    /// Those that the tools add to the built-in ones.
    added_shapes: Arc<OnceLock<Shapes>>,
    pub(crate) are_shown: bool,
}

impl Secrets {
    pub(crate) fn with_tools(self, tools: Arc<Tools>) -> Self {
        Self { tools, added_shapes: Arc::default(), ..self }
    }

    /// The same shapes, masked even if the user asked to see them.
    pub(crate) fn always_masked(&self) -> Self {
        Self { are_shown: false, ..self.clone() }
    }

    /// A text of any number of lines, with `***` in place of each secret.
    pub(crate) fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.are_shown {
            return text.into();
        }
        let lines: Vec<&str> = text.split('\n').collect();
        let secrets = self.find_in_lines(&lines);
        if secrets.iter().all(Vec::is_empty) {
            return text.into();
        }
        let masked: Vec<String> =
            lines.iter().zip(&secrets).map(|(line, spans)| replace(line, spans)).collect();
        masked.join("\n").into()
    }

    pub(crate) fn mask_in_place(&self, text: &mut String) {
        if let Cow::Owned(masked) = self.mask(text) {
            *text = masked;
        }
    }

    /// The part of `text` that a summary keeps. A text that must be cut is masked now, since half a secret has no shape.
    pub(crate) fn kept(&self, text: &str) -> String {
        if text.len() <= TEXT_BYTES { text.to_owned() } else { self.kept_from(text, 0) }
    }

    /// The same, for the part of a long line from `start` on.
    pub(crate) fn kept_from(&self, line: &str, start: usize) -> String {
        let start = char_boundary_before(line, start);
        if self.are_shown {
            return kept(&line[start..]);
        }
        let end = char_boundary_before(line, start + TEXT_BYTES);
        let read_start = char_boundary_before(line, start.saturating_sub(BYTES_PAST_CUT));
        let read = &line[read_start..char_boundary_before(line, end + BYTES_PAST_CUT)];
        let mut spans = Vec::new();
        for span in self.find_beginning_in(read, end - read_start) {
            let (first, last) = (read_start + span.start, read_start + span.end);
            if first < end && last > start {
                spans.push(first.saturating_sub(start)..last - start);
            }
        }
        let mut masked = replace(&line[start..end], &spans);
        // A mask is longer than a secret of one or two characters.
        if end < line.len() || masked.len() > TEXT_BYTES {
            masked.truncate(char_boundary_before(&masked, TEXT_BYTES));
            masked.push('…');
        }
        masked
    }

    /// For each of some lines that follow each other, where its secrets are.
    fn find_in_lines(&self, lines: &[&str]) -> Vec<Vec<Range<usize>>> {
        let mut secrets: Vec<_> = lines.iter().map(|line| self.find_in_line(line)).collect();
        for (index, span) in private_keys::find(lines) {
            secrets[index].push(span);
        }
        secrets
    }

    fn find_in_line(&self, line: &str) -> Vec<Range<usize>> {
        self.find_beginning_in(line, line.len())
    }

    /// The secrets of the matches that begin in the line's first so many bytes.
    fn find_beginning_in(&self, line: &str, bytes: usize) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        static BUILT_IN: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(&[BuiltInShapes::any()]));
        for shapes in [
            &BUILT_IN,
            self.added_shapes.get_or_init(|| Shapes::new(&self.tools.with_verbs(&["secret"]))),
        ] {
            if !shapes.grammars.is_empty()
                && let Some(last_start) = shapes.clues.last_in(line)
            {
                for grammar in &shapes.grammars {
                    find_shapes(grammar, line, last_start.min(bytes), &mut spans);
                }
            }
        }
        spans
    }
}

/// Tries a grammar's shapes at the start of each word, and at each other character, up to `last_start`.
fn find_shapes(grammar: &Meanings, line: &str, last_start: usize, spans: &mut Vec<Range<usize>>) {
    let mut marks = Marks::default();
    let mut start = 0;
    while start < line.len() && start <= last_start {
        let rest = &line[start..];
        match grammar.scan(rest, SECRETS, &mut marks) {
            Ok(length) if length > 0 => {
                for secret in secrets_of_match(grammar, rest, &marks) {
                    spans.push(start + secret.start..start + secret.end);
                }
                start += length;
            }
            // The grammar gave up at its limit of work, so nothing is known of the rest.
            Err(Some(_limit)) => return spans.push(start..line.len()),
            _ => start += word_length(rest),
        }
    }
}

/// The `secret` captures of each rule that means a secret, or all of its text if it has none.
fn secrets_of_match(grammar: &Meanings, text: &str, marks: &Marks) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for matched in grammar.matched(text, marks).descendants() {
        if matched.rule().is_some_and(|rule| rule.means.contains(&Meaning::Secret)) {
            let count = spans.len();
            spans.extend(matched.spans(Capture::Secret));
            if spans.len() == count {
                spans.push(matched.span());
            }
        }
    }
    spans
}

/// The length of the word that `text` begins with, or else of its first character.
///
/// An escape counts as a character, so that a word begins after it: the token in `\nghp_…` or `%20ghp_…`.
fn word_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'\\', b'n' | b'r' | b't', ..] => 2,
        [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
        [first, ..] if first.is_ascii_alphanumeric() => {
            text.bytes().take_while(u8::is_ascii_alphanumeric).count()
        }
        _ => text.chars().next().map_or(0, char::len_utf8),
    }
}

/// `line` with a mask in place of each span. The spans may overlap, and may reach past the line's end.
fn replace(line: &str, spans: &[Range<usize>]) -> String {
    let mut spans = spans.to_vec();
    spans.sort_by_key(|span| span.start);
    let mut masked = String::with_capacity(line.len());
    let mut copied = 0;
    for span in spans {
        if span.start >= copied && !span.is_empty() {
            masked.push_str(&line[copied..span.start]);
            masked.push_str(MASK);
            copied = span.start;
        }
        if span.start <= copied {
            copied = copied.max(span.end.min(line.len()));
        }
    }
    masked + &line[copied..]
}
