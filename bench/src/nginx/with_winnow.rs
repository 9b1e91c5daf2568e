//! With `winnow`. Each field runs to its delimiter, and its conversion checks it.

use winnow::ascii::digit1;
use winnow::combinator::{delimited, opt, preceded};
use winnow::prelude::*;
use winnow::token::{any, take_till, take_until, take_while};

use super::{Access, converted};
use crate::shapes::combinators::Parsed;

#[inline]
pub(super) fn access(mut line: &str) -> Option<Access<'_>> {
    let mut fields = (
        take_until(1.., ' '),
        preceded(" - ", take_until(1.., ' ')),
        delimited(" [", take_until(1.., ']'), "] "),
        quoted,
        preceded(' ', take_while(3, '0'..='9')),
        preceded(' ', digit1),
        preceded(' ', quoted),
        preceded(' ', quoted),
    );
    converted(fields.parse_next(&mut line).ok()?.into())
}

#[inline]
fn quoted<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    delimited('"', quoted_text.take(), '"').parse_next(input)
}

#[inline]
fn quoted_text(input: &mut &str) -> Parsed<()> {
    loop {
        take_till(0.., ['"', '\\']).parse_next(input)?;
        if opt(('\\', any)).parse_next(input)?.is_none() {
            return Ok(());
        }
    }
}
