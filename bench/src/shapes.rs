//! Small shapes that the peers of both systems share.

use cilog_core::Value;
use pest::RuleType;
use pest::iterators::Pairs;

/// Whether the text begins like `template`, in which `0` is any digit. It has no branch, so it
/// compiles to vector instructions.
#[inline(always)]
pub(crate) fn fits<const N: usize>(text: &[u8], template: &[u8; N]) -> bool {
    text.first_chunk::<N>().is_some_and(|head| {
        head.iter().zip(template).fold(true, |fits, (byte, wanted)| {
            fits & (byte.wrapping_sub(*wanted) <= if *wanted == b'0' { 9 } else { 0 })
        })
    })
}

/// An exit code. `parse` alone would take a plus sign too.
pub(crate) fn exit_code(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// Converts the next pair.
pub(crate) fn next_value<'a, T: Value<'a>>(pairs: &mut Pairs<'a, impl RuleType>) -> Option<T> {
    T::from_text(pairs.next()?.as_str())
}

/// Combinators for `winnow`. Its errors are empty, and fixed shapes run on bytes: both are faster.
pub(crate) mod combinators {
    use cilog_core::Value;
    use winnow::ascii::digit1;
    use winnow::combinator::opt;
    use winnow::error::EmptyError;
    use winnow::prelude::*;
    use winnow::stream::{AsChar, Stream};
    use winnow::token::take;

    pub(crate) type Parsed<T> = Result<T, EmptyError>;

    #[inline(always)]
    pub(crate) fn digits<const N: usize>(input: &mut &[u8]) -> Parsed<()> {
        take(N).verify(|it: &[u8]| it.iter().all(AsChar::is_dec_digit)).void().parse_next(input)
    }

    #[inline(always)]
    pub(crate) fn date(input: &mut &[u8]) -> Parsed<()> {
        (digits::<4>, b'-', digits::<2>, b'-', digits::<2>).void().parse_next(input)
    }

    #[inline(always)]
    pub(crate) fn clock(input: &mut &[u8]) -> Parsed<()> {
        (digits::<2>, b':', digits::<2>, b':', digits::<2>).void().parse_next(input)
    }

    /// Converts the ASCII text that `shape` matches.
    #[inline(always)]
    pub(crate) fn converted<'a, T: Value<'a>, O>(
        mut shape: impl Parser<&'a [u8], O, EmptyError>,
    ) -> impl Parser<&'a str, T, EmptyError> {
        move |input: &mut &'a str| {
            let mut rest = input.as_bytes();
            shape.parse_next(&mut rest)?;
            T::from_text(input.next_slice(input.len() - rest.len())).ok_or(EmptyError)
        }
    }

    pub(crate) fn exit_code(input: &mut &str) -> Parsed<i64> {
        (opt('-'), digit1).take().parse_to().parse_next(input)
    }
}
