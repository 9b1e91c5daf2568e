//! The parser that marks the matches of a grammar's meanings.

use cilog_grammar::{Entry, Grammar, Marking, Meanings};
use proc_macro2::TokenStream;
use quote::quote;

use super::choice::{self, Alternative};
use super::rules::Rules;

/// An expression for a `&'static Meanings`.
pub(super) fn meanings(grammar: &Grammar, meanings: &Meanings) -> TokenStream {
    let (marked, directives): (_, Vec<_>) = meanings.marked.iter().cloned().unzip();
    let mut rules = Rules::marking(grammar, Marking::new(grammar, marked));
    let alternative = |Entry { expr, bit, .. }: &Entry| {
        let code = rules.matcher(expr);
        let code = rules.restoring(expr, code);
        Alternative::new(expr, quote!((__entries & #bit != 0 && #code)), grammar)
    };
    let entries: Vec<_> = meanings.entries.iter().map(alternative).collect();
    let choice = choice::choose(&entries, &quote!(__c.rewind(__p);));
    let (recognisers, directives) =
        (rules.finish(), directives.iter().map(|it| quote!(&[#(#it),*])));
    quote!({
        #recognisers
        static __MEANINGS: __engine::Meanings =
            __engine::Meanings::new(&[#(#directives),*], &|__c, __entries| { let __p = __c.mark(); #choice });
        &__MEANINGS
    })
}
