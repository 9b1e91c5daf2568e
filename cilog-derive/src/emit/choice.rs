//! An ordered choice that tries only the alternatives that the next byte allows.

use cilog_grammar::{ByteSet, Expr, Grammar, or_list};
use proc_macro2::TokenStream;
use quote::quote;

use super::bytes;

/// An alternative with more first bytes would join most others into one group.
const NARROW: u32 = 40;
const MOST_JOINED: usize = 4;

pub(super) struct Alternative {
    code: TokenStream,
    words: String,
    /// The bytes that it needs next, if they are few.
    first: Option<ByteSet>,
}

impl Alternative {
    pub(super) fn new(expr: &Expr, code: TokenStream, grammar: &Grammar) -> Self {
        let first = Some(grammar.first_bytes(expr))
            .filter(|it| (1..=NARROW).contains(&it.count()) && !grammar.is_nullable(expr));
        Self { code, words: grammar.describe(expr), first }
    }
}

/// `reset` undoes an alternative that has failed.
pub(super) fn choose(alternatives: &[Alternative], reset: &TokenStream) -> TokenStream {
    let code: Vec<_> = runs(alternatives)
        .into_iter()
        .map(|run| match run {
            [_] | [_, _] => in_order(run.iter().map(|it| &it.code), reset),
            _ => dispatch(run, reset),
        })
        .collect();
    in_order(code.iter(), reset)
}

/// Runs of alternatives for one dispatch each. One that can begin like many before it starts a new run,
/// since it would join their groups into one that is tried in order.
fn runs(mut alternatives: &[Alternative]) -> Vec<&[Alternative]> {
    let mut runs = Vec::new();
    while !alternatives.is_empty() {
        let mut seen: Vec<ByteSet> = Vec::new();
        let mut fits = |first: ByteSet| {
            let joined = seen.iter().filter(|it| it.meets(first) && **it != first).count();
            seen.extend((!seen.contains(&first)).then_some(first));
            joined <= MOST_JOINED
        };
        let length = alternatives.iter().take_while(|it| it.first.is_some_and(&mut fits)).count();
        runs.extend(alternatives.split_off(..length.max(1)));
    }
    runs
}

fn in_order<'c>(
    mut codes: impl Iterator<Item = &'c TokenStream>,
    reset: &TokenStream,
) -> TokenStream {
    let first = codes.next();
    quote!((#first #(|| { #reset #codes })*))
}

/// Alternatives that share no first byte cannot both match, so only the order within a group matters.
fn dispatch(alternatives: &[Alternative], reset: &TokenStream) -> TokenStream {
    let mut groups: Vec<ByteSet> = Vec::new();
    for first in alternatives.iter().filter_map(|it| it.first) {
        let joined = groups.extract_if(.., |group| group.meets(first)).fold(first, ByteSet::union);
        groups.push(joined);
    }
    let arms = groups.iter().map(|group| {
        let members =
            alternatives.iter().filter(|it| it.first.is_some_and(|first| first.meets(*group)));
        let (pattern, code) = (bytes::pattern(*group), in_order(members.map(|it| &it.code), reset));
        quote!(Some(#pattern) => #code,)
    });
    let words = or_list(&alternatives.iter().map(|it| &it.words).collect::<Vec<_>>());
    quote!((match __c.peek() { #(#arms)* _ => __c.expected(#words) }))
}
