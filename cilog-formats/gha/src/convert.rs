//! The fields that the runner writes in an encoding of its own.

use cilog_core::{Record, Value};

pub(crate) fn unescape(text: &str) -> Option<String> {
    let escaped = Escaped::from_text(text)?;
    Some(escaped.pieces.iter().map(Piece::decoded).collect())
}

#[derive(Record)]
#[cilog(grammar = "gha-messages.pest")]
struct Escaped<'a> {
    #[cilog(rule = "piece")]
    pieces: Vec<Piece<'a>>,
}

#[derive(Record)]
#[cilog(grammar = "gha-messages.pest")]
enum Piece<'a> {
    Percent,
    CarriageReturn,
    LineFeed,
    Semicolon,
    Bracket,
    Verbatim(&'a str),
}

impl Piece<'_> {
    fn decoded(&self) -> &str {
        match self {
            Self::Percent => "%",
            Self::CarriageReturn => "\r",
            Self::LineFeed => "\n",
            Self::Semicolon => ";",
            Self::Bracket => "]",
            Self::Verbatim(text) => text,
        }
    }
}
