//! Scores the formats on a log's head: by marker lines first, and by lines that parse second.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::{AnyFormat, Registry};
use crate::limits::HEAD_BYTES;
use crate::text::{self, Cleaning, Piece};

/// Most logs give themselves away in this much. Only the others are read further.
const SHORT_HEAD_BYTES: usize = 64 << 10;

/// What a log's head has of one format.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Evidence<'r> {
    /// The format.
    pub format: &'r AnyFormat,
    /// How many lines match its `detect` rule.
    pub markers: usize,
    /// The number of the first of them.
    pub first_marker: Option<usize>,
    /// How many lines parse as a record, with a prefix if any text would parse.
    pub parsed: usize,
    /// How many lines were read, blank ones aside.
    pub lines: usize,
    last_marker: Option<usize>,
    /// The number of the first line that matches its `opens` rule.
    opening: Option<usize>,
}

impl Evidence<'_> {
    /// Whether the other's lines are inside a log of this format, or in one that is joined to it.
    fn holds(&self, other: &Self) -> bool {
        let opens_first = self.opening.is_some_and(|line| Some(line) < other.start());
        let surrounds = self.start() < other.start() && self.last_marker > other.last_marker;
        self.markers > 0 && (opens_first || surrounds)
    }

    fn start(&self) -> Option<usize> {
        self.opening.into_iter().chain(self.first_marker).min()
    }
}

impl Registry {
    /// The format of the log that begins with `head`, of which [`HEAD_BYTES`] count.
    ///
    /// The format with the most marker lines wins, then the one that parses the most lines, then the
    /// one added first. It gives way to a format whose log opens before its first marker, or has markers on
    /// both sides of its own: that job printed the other's lines. Without a marker, a format has to
    /// parse half of the lines, and not be one that `needs_marker`. Else it is `plain`.
    pub fn detect(&self, head: &[u8]) -> &AnyFormat {
        let (head, all) = self.markers(head);
        let most = all.iter().map(|evidence| evidence.markers).max().unwrap_or(0);
        let mut leaders = all.clone();
        leaders
            .retain(|leader| leader.markers == most && (most > 0 || !leader.format.needs_marker));
        if leaders.len() > 1 || most == 0 {
            leaders = ranked(&head, leaders);
        }
        let claims = |evidence: &&Evidence<'_>| {
            evidence.markers > 0 || evidence.parsed * 2 >= evidence.lines.max(1)
        };
        let Some(best) = leaders.first().filter(claims) else { return &self.plain };
        let outer = all.iter().filter(|other| other.holds(best));
        outer.min_by_key(|outer| outer.start()).unwrap_or(best).format
    }

    /// What [`Self::detect`] gives for any log that begins so, if its first line opens a log of one format and means nothing to another.
    pub(super) fn detect_by_first_line(&self, head: &[u8]) -> Option<&AnyFormat> {
        let length = head.iter().take(SHORT_HEAD_BYTES).position(|byte| *byte == b'\n')? + 1;
        let (line, all) = self.markers(&head[..length]);
        let opens = |format: &AnyFormat| {
            text::lines(line.text(format)).any(|line| text::matches(format.layout.opens, line))
        };
        let mut claims =
            all.iter().filter(|evidence| evidence.markers > 0 || opens(evidence.format));
        let only = claims.next().filter(|_| claims.next().is_none())?;
        (only.opening == Some(1) && only.first_marker == Some(1)).then_some(only.format)
    }

    /// What `head` has of each format but `plain`, the strongest first.
    pub fn evidence(&self, head: &[u8]) -> Vec<Evidence<'_>> {
        let (head, evidence) = self.markers(head);
        ranked(&head, evidence)
    }

    fn markers<'b>(&self, bytes: &'b [u8]) -> (Head<'b>, Vec<Evidence<'_>>) {
        let within = |limit: usize| {
            let head = Head::new(&bytes[..bytes.len().min(limit)], &self.formats);
            let evidence = head.markers(&self.formats);
            (head, evidence)
        };
        let short = within(SHORT_HEAD_BYTES);
        if bytes.len() <= SHORT_HEAD_BYTES || short.1.iter().any(|evidence| evidence.markers > 0) {
            short
        } else {
            within(HEAD_BYTES)
        }
    }
}

fn ranked<'r>(head: &Head<'_>, mut evidence: Vec<Evidence<'r>>) -> Vec<Evidence<'r>> {
    for it in &mut evidence {
        // Where any text is a record, a bare line such as `Error: ..` could be anyone's.
        let needs_prefix = prefix_length(it.format, "\u{1} any text").is_some();
        for line in text::lines(head.text(it.format)).filter(|line| !line.trim().is_empty()) {
            it.lines += 1;
            let prefix = prefix_length(it.format, line);
            it.parsed += usize::from(prefix.is_some_and(|length| length > 0 || !needs_prefix));
        }
    }
    evidence.sort_by_key(|evidence| Reverse((evidence.markers, evidence.parsed)));
    evidence
}

/// How much of a line lies outside what its kind matched, if it parses.
fn prefix_length(format: &AnyFormat, text: &str) -> Option<usize> {
    let mut length = None;
    format.records.for_each(Piece { text, first_line: 1 }, 0, &mut |entry| {
        length = (entry.kind != "unparsed").then(|| text.len() - entry.text.len());
    });
    length
}

struct Head<'b> {
    text: Cow<'b, str>,
    /// As most formats clean it, where that changes it.
    cleaned: Option<String>,
    /// The same for each format that makes something else of it.
    others: Vec<(&'static str, Option<String>)>,
}

impl<'b> Head<'b> {
    fn new(bytes: &'b [u8], formats: &[AnyFormat]) -> Self {
        let text = text::decode(bytes);
        let differs = |cleaning: Cleaning| {
            cleaning.keeps_escapes || cleaning.dropped(&text).len() < text.len()
        };
        let others = formats.iter().filter(|format| differs(format.layout.cleaning));
        let others =
            others.map(|format| (format.name(), format.layout.cleaning.changed(&text))).collect();
        Self { cleaned: Cleaning::default().changed(&text), others, text }
    }

    fn own_text(&self, format: &AnyFormat) -> Option<&str> {
        let (_, cleaned) = self.others.iter().find(|(name, _)| *name == format.name())?;
        Some(cleaned.as_deref().unwrap_or(&self.text))
    }

    fn usual_text(&self) -> &str {
        self.cleaned.as_deref().unwrap_or(&self.text)
    }

    fn text(&self, format: &AnyFormat) -> &str {
        self.own_text(format).unwrap_or(self.usual_text())
    }

    fn markers<'r>(&self, formats: &'r [AnyFormat]) -> Vec<Evidence<'r>> {
        let usual: Vec<_> = text::lines(self.usual_text()).collect();
        let count = |format: &'r AnyFormat| {
            let own: Option<Vec<_>> = self.own_text(format).map(|own| text::lines(own).collect());
            let lines = own.as_ref().unwrap_or(&usual);
            let numbered = || (1..).zip(lines);
            let is_marker = |(_, line): &(usize, &&str)| {
                // Terminals and editors pad lines.
                let is_padded = line.ends_with([' ', '\t']);
                text::matches(format.detect, line)
                    || is_padded && text::matches(format.detect, line.trim_ascii_end())
            };
            let markers: Vec<_> = numbered().filter(is_marker).map(|(number, _)| number).collect();
            let opens = format.layout.opens.filter(|_| !markers.is_empty());
            let opening =
                opens.and_then(|opens| numbered().find(|(_, line)| opens.length(line).is_some()));
            Evidence {
                format,
                markers: markers.len(),
                first_marker: markers.first().copied(),
                last_marker: markers.last().copied(),
                opening: opening.map(|(number, _)| number),
                parsed: 0,
                lines: 0,
            }
        };
        formats.iter().map(count).collect()
    }
}
