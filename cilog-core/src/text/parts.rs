//! Tells the jobs of a stream apart, for a format whose lines begin with their job's name.

use super::{Frames, Layout, Piece};

#[derive(Debug, Clone, Default)]
pub(super) struct Parts {
    index: usize,
    /// What the `part` rule matched last.
    key: Option<String>,
}

/// Where the records of one job begin, within a piece.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Boundary {
    part: usize,
    offset: usize,
    line: usize,
}

impl Parts {
    /// The first boundary is the piece's own start.
    pub(super) fn split(
        &mut self,
        piece: Piece<'_>,
        layout: &Layout,
        boundaries: &mut Vec<Boundary>,
    ) {
        boundaries.clear();
        boundaries.push(Boundary { part: self.index, offset: 0, line: piece.first_line });
        let Some(key_of) = layout.part else { return };
        let (mut frames, mut offset) = (Frames::new(piece.text, piece.first_line), 0);
        while let Some(frame) = frames.next(layout.starts) {
            if let Some(key) = key_of(frame.text).filter(|key| self.key.as_deref() != Some(key))
                && self.key.replace(key.to_owned()).is_some()
            {
                self.index += 1;
                boundaries.push(Boundary { part: self.index, offset, line: frame.line });
            }
            offset += frame.text.len() + 1;
        }
    }
}

/// The records of each job in `text`, with that job's number.
pub(crate) fn by_part<'t>(
    text: &'t str,
    boundaries: &'t [Boundary],
) -> impl Iterator<Item = (usize, Piece<'t>)> {
    let ends = boundaries.iter().skip(1).map(|next| next.offset).chain([text.len()]);
    boundaries.iter().zip(ends).map(|(start, end)| {
        (start.part, Piece { text: &text[start.offset..end], first_line: start.line })
    })
}
