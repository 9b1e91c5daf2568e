//! A block and its events' texts, as the folds quote them. A very long line is masked and cut here.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::event::{KeyLine, Span, Texts};
use crate::limits::TEXT_BYTES;
use crate::output::Block;
use crate::secrets::Secrets;

/// Of a very long key line, so many bytes before the error are kept.
const BYTES_BEFORE_ERROR: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct BlockView<'b> {
    pub(crate) block: &'b Block,
    pub(crate) texts: &'b Texts,
    pub(crate) secrets: &'b Secrets,
}

impl<'b> BlockView<'b> {
    /// The number in the log of the block's line.
    #[inline]
    pub(crate) fn number(self, index: usize) -> usize {
        self.block.lines[index].number
    }

    pub(crate) fn numbers(self, lines: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        self.number(*lines.start())..=self.number(*lines.end())
    }

    #[inline]
    pub(crate) fn text(self, span: Span) -> &'b str {
        &self.texts[span]
    }

    /// Cuts a name to the length that a summary keeps.
    #[inline]
    pub(crate) fn shorten(self, name: &mut String) {
        if name.len() > TEXT_BYTES {
            *name = self.secrets.kept(name);
        }
    }

    /// The key line without its wrappers' prefixes.
    pub(crate) fn key_text(self, key: KeyLine) -> Cow<'b, str> {
        let (line, prefix) = (self.block.line(key.line), key.prefix.length as usize);
        if line.len() <= TEXT_BYTES {
            line[prefix..].into()
        } else if key.column == 0 {
            self.secrets.kept_from(line, prefix).into()
        } else {
            let start = prefix + key.column.saturating_sub(BYTES_BEFORE_ERROR);
            format!("…{}", self.secrets.kept_from(line, start)).into()
        }
    }

    pub(crate) fn stream_name(self, key: KeyLine) -> Option<&'b str> {
        key.prefix.stream_name(self.block.line(key.line))
    }

    /// Some lines, each with its LF. Of a very long key line, that is the part with the error.
    pub(crate) fn excerpt_text(self, lines: &RangeInclusive<usize>, key: KeyLine) -> String {
        if lines.clone().all(|index| self.block.line(index).len() <= TEXT_BYTES) {
            return self.block.text(*lines.start()..lines.end() + 1).to_owned();
        }
        let mut text = String::new();
        for index in lines.clone() {
            if index == key.line && key.column > 0 {
                text += &self.key_text(key);
            } else {
                text += &self.secrets.kept(self.block.line(index));
            }
            text.push('\n');
        }
        text
    }
}
