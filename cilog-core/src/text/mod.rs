//! From bytes to the text of whole records: decoding, cleaning and framing.

mod clean;
mod decode;
mod escapes;
mod frames;
mod line_ends;
mod lines;
mod parts;
mod stream;

pub use clean::{Cleaning, DropRule};
pub(crate) use decode::decode;
pub(crate) use frames::Frames;
pub use parts::Phase;
pub(crate) use parts::{Boundary, Part, by_part};
pub use stream::{Framer, Layout, LineRule, Piece};
pub(crate) use stream::{Stream, matches};

pub(crate) fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// The lines of clean text.
#[inline]
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut frames = Frames::new(text, 1);
    std::iter::from_fn(move || Some(frames.next(None::<fn(&str) -> bool>)?.text))
}
