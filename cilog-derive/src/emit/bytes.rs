//! Matches characters as bytes: sets, runs of them, and sequences of fixed width.

use cilog_grammar::{ByteSet, CharSet, Expr};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// Longer literals are compared as they are, and longer sequences are split.
const FIXED_WIDTH: usize = 32;

pub(super) fn set(bytes: ByteSet) -> TokenStream {
    if let [(from, to)] = bytes.ranges()[..] {
        return quote!((#from, #to));
    }
    let table: Vec<u8> =
        (0..=0xff).map(|byte| if bytes.contains(byte) { b'x' } else { b'.' }).collect();
    let table = Literal::byte_string(&table);
    quote!(#table)
}

pub(super) fn pattern(bytes: ByteSet) -> TokenStream {
    let ranges = bytes
        .ranges()
        .into_iter()
        .map(|(from, to)| if from == to { quote!(#from) } else { quote!(#from..=#to) });
    quote!(#(#ranges)|*)
}

/// One character of a class.
pub(super) fn one(class: &CharSet) -> TokenStream {
    let words = class.to_string();
    if class.is_bytewise() {
        let set = set(class.bytes());
        return quote!(__c.one(#set, #words));
    }
    let ranges = class.ranges().iter().map(|(from, to)| quote!((#from, #to)));
    quote!(__c.one_of(&[#(#ranges),*], #words))
}

/// Any number of bytes of a set that has all beyond ASCII, or none.
pub(super) fn run(bytes: ByteSet) -> TokenStream {
    let stops: Vec<u8> = bytes.complement().iter().collect();
    match stops.len() {
        0 => quote!(__c.rest()),
        1..=5 => {
            let stops = Literal::byte_string(&stops);
            quote!(__c.until(#stops))
        }
        _ => {
            let set = set(bytes);
            quote!(__c.run(#set))
        }
    }
}

/// One check for the leading `items` that have a fixed width, and how many it covers.
pub(super) fn fixed(items: &[Expr]) -> Option<(TokenStream, usize)> {
    let (mut ranges, mut count) = (Vec::new(), 0);
    for more in items.iter().map_while(ranges_of) {
        if ranges.len() + more.len() > FIXED_WIDTH {
            break;
        }
        ranges.extend(more);
        count += 1;
    }
    if ranges.len() < 2 || ranges.iter().all(|(from, to)| from == to) {
        return None;
    }
    let (from, to): (Vec<u8>, Vec<u8>) = ranges.into_iter().unzip();
    let (from, to) = (Literal::byte_string(&from), Literal::byte_string(&to));
    Some((quote!(__c.fixed(#from, #to)), count))
}

/// The range of each byte that `expr` takes.
fn ranges_of(expr: &Expr) -> Option<Vec<(u8, u8)>> {
    match expr {
        Expr::Literal(text) if text.is_ascii() && text.len() <= 2 => {
            Some(text.bytes().map(|it| (it, it)).collect())
        }
        Expr::Class(class) if class.is_ascii() && class.ranges().len() == 1 => {
            Some(class.bytes().ranges())
        }
        Expr::Seq(items) => Some(items.iter().map(ranges_of).collect::<Option<Vec<_>>>()?.concat()),
        Expr::Repeat { expr, min, max, .. }
            if *max == Some(*min) && *min as usize <= FIXED_WIDTH =>
        {
            Some(ranges_of(expr)?.repeat(*min as usize))
        }
        _ => None,
    }
}
