//! Finds the lines of a private key. No one line says that it is a part of one, so its neighbours must.

use std::ops::Range;

use cilog_derive::Record;

use crate::record::Value;

/// The lines of a key have one of these widths, but for its last: that of OpenSSL, of OpenSSH and of MIME.
const LINE_WIDTHS: [usize; 3] = [64, 70, 76];
/// Inside a key, a word of this many characters is a part of it, however the lines were wrapped.
const LONG_WORD: usize = 20;
/// A key that begins and does not end has no more lines than this.
const MOST_LINES: usize = 400;

#[derive(Record, Default)]
#[cilog(grammar = "secrets.pest")]
struct KeyLine<'a> {
    begins_private: Vec<&'a str>,
    ends_private: Vec<&'a str>,
    begins_public: Vec<&'a str>,
    ends_public: Vec<&'a str>,
    /// Each run of base64's characters.
    encoded: Vec<&'a str>,
    /// Only quotes and the like follow the last run.
    line_ending: Vec<&'a str>,
}

impl<'a> KeyLine<'a> {
    /// The run that the line ends in.
    fn last_word(&self) -> Option<&'a str> {
        self.encoded.last().copied().filter(|_| !self.line_ending.is_empty())
    }

    /// The lengths of the runs before that, as in the prefix `#5 0.312`.
    fn prefix_widths(&self) -> impl Iterator<Item = usize> {
        self.encoded.iter().rev().skip(1).map(|word| word.len())
    }

    /// That run, if it could be a whole line of a key.
    fn full_row(&self) -> Option<&'a str> {
        self.last_word().filter(|word| LINE_WIDTHS.contains(&word.len()) && looks_random(word))
    }
}

/// Which kind of PEM block a line is in, as far as the lines before it tell.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Block {
    #[default]
    Unknown,
    PrivateKey {
        lines_left: usize,
    },
    /// A certificate, say.
    Public,
}

/// The parts of some lines that belong to a key, each with the index of its line.
pub(super) fn find(texts: &[&str]) -> Vec<(usize, Range<usize>)> {
    find_among(texts, 0..texts.len(), &mut Block::Unknown)
}

/// The same for the `own` lines alone. `block` is the one that the first of them is in, and then that of the next line.
pub(super) fn find_among(
    texts: &[&str],
    own: Range<usize>,
    block: &mut Block,
) -> Vec<(usize, Range<usize>)> {
    if *block == Block::Unknown && !texts.iter().any(|text| may_be_of_a_key(text)) {
        return Vec::new();
    }
    let lines: Vec<KeyLine<'_>> =
        texts.iter().map(|text| KeyLine::from_text(text).unwrap_or_default()).collect();
    let mut spans = Vec::new();
    for index in own {
        for word in words_of_key(&lines, index, *block) {
            let start = word.as_ptr().addr() - texts[index].as_ptr().addr();
            spans.push((index, start..start + word.len()));
        }
        *block = block.after(&lines[index]);
    }
    spans
}

impl Block {
    fn after(self, line: &KeyLine<'_>) -> Self {
        if line.begins_private.len() > line.ends_private.len() {
            Self::PrivateKey { lines_left: MOST_LINES }
        } else if line.begins_public.len() > line.ends_public.len() {
            Self::Public
        } else if !line.ends_private.is_empty() || !line.ends_public.is_empty() {
            Self::Unknown
        } else {
            match self {
                Self::PrivateKey { lines_left: 1 } => Self::Unknown,
                Self::PrivateKey { lines_left } => Self::PrivateKey { lines_left: lines_left - 1 },
                other => other,
            }
        }
    }
}

/// A quick test that spares nearly all excerpts the grammar.
pub(super) fn may_be_of_a_key(text: &str) -> bool {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
    let mut rest = text.as_bytes();
    // Looking backward from where a long word would end skips most of the line.
    while let Some(window) = rest.get(..LINE_WIDTHS[0]) {
        match window.iter().rposition(|byte| !is_base64(byte)) {
            Some(gap) => rest = &rest[gap + 1..],
            None => return true,
        }
    }
    text.contains("PRIVATE KEY")
}

fn words_of_key<'a>(lines: &[KeyLine<'a>], index: usize, block: Block) -> Vec<&'a str> {
    let line = &lines[index];
    let before = index.checked_sub(1).map(|index| &lines[index]);
    let after = lines.get(index + 1);
    let follows_row = before.is_some_and(|before| before.full_row().is_some());
    let precedes_row = after.is_some_and(|after| after.full_row().is_some());
    let precedes_end = after.is_some_and(|after| !after.ends_private.is_empty());
    let is_alone = line.encoded.len() == 1;
    let has_same_prefix =
        before.is_some_and(|before| before.prefix_widths().eq(line.prefix_widths()));
    let is_last_row = precedes_end || (follows_row && has_same_prefix);

    let mut words = Vec::new();
    if matches!(block, Block::PrivateKey { .. }) || !line.ends_private.is_empty() {
        let is_of_key = |word: &&str| word.len() >= LONG_WORD && looks_random(word);
        words.extend(line.encoded.iter().copied().filter(is_of_key));
    }
    if block != Block::Public && line.ends_public.is_empty() {
        if line.full_row().is_some() && (follows_row || precedes_row || precedes_end || is_alone) {
            words.extend(line.full_row());
        } else if is_last_row && line.ends_private.is_empty() && line.begins_private.is_empty() {
            // Base64 comes in fours. That tells a key's short last line from a word such as `Error`.
            words.extend(line.last_word().filter(|word| precedes_end || word.len() % 4 == 0));
        }
    }
    words
}

/// A hash in hexadecimal has one case, and a path has many slashes or few capitals.
fn looks_random(word: &str) -> bool {
    let capitals = word.bytes().filter(u8::is_ascii_uppercase).count();
    let has_small_letters = word.bytes().any(|byte| byte.is_ascii_lowercase());
    has_small_letters && capitals * 5 >= word.len() && word.matches('/').count() * 8 <= word.len()
}
