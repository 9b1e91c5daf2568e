//! Recognisers: code that matches an expression and keeps nothing but the marks of meanings.

use std::collections::BTreeSet;

use cilog_grammar::{Expr, Grammar, Marking, RuleId, Stack};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::bytes;
use super::choice::{self, Alternative};
use super::sieve::sieve;

pub(super) struct Rules<'g> {
    pub(super) grammar: &'g Grammar,
    /// Without one, the code serves any `Watch`.
    marking: Option<Marking>,
    /// For a rule that is tried all along a line, so that any repeat can read its text again.
    meters_all: bool,
    called: BTreeSet<RuleId>,
    /// Called, and not yet written.
    pending: Vec<RuleId>,
}

impl<'g> Rules<'g> {
    pub(super) fn new(grammar: &'g Grammar) -> Self {
        Self {
            grammar,
            marking: None,
            meters_all: false,
            called: BTreeSet::new(),
            pending: Vec::new(),
        }
    }

    pub(super) fn metering(grammar: &'g Grammar) -> Self {
        Self { meters_all: true, ..Self::new(grammar) }
    }

    pub(super) fn marking(grammar: &'g Grammar, marking: Marking) -> Self {
        Self { marking: Some(marking), ..Self::new(grammar) }
    }

    /// The statements that save the state before `expr`, and that restore it.
    fn checkpoint(&self, expr: &Expr) -> (TokenStream, TokenStream) {
        match self.leaves_marks(expr) {
            true => (quote!(let __p = __c.mark();), quote!(__c.rewind(__p);)),
            false => (quote!(let __p = __c.pos;), quote!(__c.pos = __p;)),
        }
    }

    /// The `code` of `expr`, which leaves the stack as it was if it fails.
    pub(super) fn restoring(&self, expr: &Expr, code: TokenStream) -> TokenStream {
        match self.grammar.changes_stack(expr) {
            true => quote!(({ let __k = __c.stack_mark(); #code || __c.stack_rewind(__k) })),
            false => code,
        }
    }

    fn attempt(&mut self, expr: &Expr) -> TokenStream {
        let code = self.expr(expr);
        self.restoring(expr, code)
    }

    fn leaves_marks(&self, expr: &Expr) -> bool {
        self.marking.as_ref().is_some_and(|marking| marking.is_in(self.grammar, expr))
    }

    /// The function that recognises `rule`.
    pub(super) fn function(&mut self, rule: RuleId) -> Ident {
        if self.called.insert(rule) {
            self.pending.push(rule);
        }
        format_ident!("__rule_{}", self.grammar[rule].name)
    }

    /// What that function does, as an expression.
    pub(super) fn inlined(&mut self, rule: RuleId) -> TokenStream {
        let body = self.matcher(&self.grammar[rule].expr);
        self.scoped(rule, body, &quote!(false))
    }

    /// Every function that was asked for, and those that they call.
    pub(super) fn finish(mut self) -> TokenStream {
        let signature = match self.marking {
            Some(_) => quote!((__c: &mut __engine::Cursor<'_, __engine::Marks>) -> bool),
            None => quote!(<__W: __engine::Watch>(__c: &mut __engine::Cursor<'_, __W>) -> bool),
        };
        let mut functions = TokenStream::new();
        if let Some(skip) = self.grammar.skip() {
            let skip = self::skip(&self.matcher(skip));
            functions.extend(quote!(#[inline] fn __skip #signature { #skip }));
        }
        while let Some(rule) = self.pending.pop() {
            let (name, mut body) = (self.function(rule), self.inlined(rule));
            if let Some(index) = self.marking.as_ref().and_then(|marking| marking.index(rule)) {
                body = quote!(__c.marked(#index, |__c| #body));
            }
            functions.extend(quote!(#[inline] fn #name #signature { #body }));
        }
        functions
    }

    /// Runs `body` at a rule's depth and with its whitespace. `failure` is the body's value for a mismatch.
    pub(super) fn scoped(
        &self,
        rule: RuleId,
        mut body: TokenStream,
        failure: &TokenStream,
    ) -> TokenStream {
        if self.grammar.counts_calls(rule) {
            body = quote!(({ let __r = if __c.enter() { #body } else { #failure }; __c.leave(); __r }));
        }
        if let Some(skips) = self.grammar[rule].skips().filter(|_| self.grammar.skip().is_some()) {
            body = quote!(({ let __s = __c.skips; __c.skips = #skips; let __r = #body; __c.skips = __s; __r }));
        }
        body
    }

    /// A boolean expression that can stand beside `&&` and `||`.
    pub(super) fn matcher(&mut self, expr: &Expr) -> TokenStream {
        self.expr(&match &self.marking {
            Some(marking) => marking.simplify(self.grammar, expr),
            None => self.grammar.simplify(expr),
        })
    }

    fn expr(&mut self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Literal(text) => quote!(__c.literal(#text)),
            Expr::Insensitive(text) => quote!(__c.insensitive(#text)),
            Expr::Class(class) => bytes::one(class),
            Expr::Rule(rule) => {
                let function = self.function(*rule);
                quote!(#function(__c))
            }
            Expr::Start => quote!(__c.at_start()),
            Expr::End => quote!(__c.at_end()),
            Expr::Skip => quote!(__skip(__c)),
            Expr::Seq(items) => self.sequence(items),
            Expr::Choice(items) => {
                let grammar = self.grammar;
                let alternatives: Vec<_> = items
                    .iter()
                    .map(|it| Alternative::new(it, self.attempt(it), grammar))
                    .collect();
                let (save, reset) = self.checkpoint(expr);
                let choice = choice::choose(&alternatives, &reset);
                quote!(({ #save #choice }))
            }
            Expr::Repeat { expr: round, min, max, is_metered } => {
                match bytes::fixed(std::slice::from_ref(expr)) {
                    Some((fixed, _)) => fixed,
                    None => metered(*is_metered || self.meters_all, self.repeat(round, *min, *max)),
                }
            }
            Expr::Ahead(inner) | Expr::Not(inner) => {
                let (wanted, words) = (matches!(expr, Expr::Ahead(_)), self.grammar.describe(expr));
                let mut code = self.expr(inner);
                if self.leaves_marks(inner) {
                    code = quote!({ let __m = __c.mark(); let __r = #code; __c.rewind(__m); __r });
                }
                if self.grammar.changes_stack(inner) {
                    code = quote!({ let __k = __c.stack_mark(); let __r = #code; __c.stack_rewind(__k); __r });
                }
                quote!(({ let __p = __c.look(); let __r = #code; __c.resume(__p); __r == #wanted || __c.expected(#words) }))
            }
            Expr::Push(inner) => push(&self.expr(inner)),
            Expr::Stack(Stack::Peek) => quote!(__c.match_top()),
            Expr::Stack(Stack::Pop) => quote!((__c.match_top() && __c.drop_top())),
            Expr::Stack(Stack::Drop) => quote!(__c.drop_top()),
            Expr::Stack(Stack::PeekAll) => quote!(__c.match_stack()),
            Expr::Stack(Stack::PopAll) => quote!((__c.match_stack() && __c.drop_stack())),
            Expr::Stack(Stack::Slice(start, None)) => quote!(__c.match_slice(#start, None)),
            Expr::Stack(Stack::Slice(start, Some(end))) => {
                quote!(__c.match_slice(#start, Some(#end)))
            }
        }
    }

    fn sequence(&mut self, mut items: &[Expr]) -> TokenStream {
        let mut steps = Vec::new();
        while let Some(first) = items.first() {
            let (step, count) = bytes::fixed(items).unwrap_or_else(|| (self.expr(first), 1));
            steps.push(step);
            items = &items[count..];
        }
        quote!((#(#steps)&&*))
    }

    /// For a round such as `!words ~ ANY`, with many words: a run over what cannot begin one, and the round behind a sieve.
    fn searching(&mut self, round: &Expr, is_bounded: bool) -> Option<(TokenStream, TokenStream)> {
        let Expr::Seq(items) = round else { return None };
        let [guard @ Expr::Not(words), step] = &items[..] else { return None };
        let first = self.grammar.first_bytes(words);
        if !first.iter().any(|it| it.is_ascii_lowercase()) || self.grammar.changes_stack(round) {
            return None;
        }
        let sieve = sieve(self.grammar.prefixes(words))?;
        let run = step.as_class().filter(|_| !is_bounded).map(|class| {
            let ascii = bytes::set(class.bytes().without((0x80..=0xff).collect()));
            quote!(__c.run_sieved(#ascii, __tables);)
        });
        let (guard, step) = (self.expr(guard), self.expr(step));
        Some((
            quote!(let __tables = #sieve; #run),
            quote!(((!__c.sieve(__tables) || #guard) && #step)),
        ))
    }

    fn repeat(&mut self, round: &Expr, min: u32, max: Option<u32>) -> TokenStream {
        let (save, reset) = self.checkpoint(round);
        if min == 0
            && max != Some(1)
            && let Some((run, once)) = self.searching(round, max.is_some())
        {
            return repeat(&once, 0, max, &quote!(#run #save), &reset);
        }
        let once = self.attempt(round);
        let Some((steps, is_all)) = self.grammar.sure_steps(round).filter(|_| max.is_none()) else {
            return repeat(&once, min, max, &save, &reset);
        };
        let run = match round.stop_word() {
            Some(word) => quote!(__c.until_like(#word)),
            None => bytes::run(steps),
        };
        let more = if is_all { run } else { repeat(&once, 0, None, &quote!(#run; #save), &reset) };
        match min {
            0 => more,
            1 => quote!((#once && #more)),
            _ => {
                let first = repeat(&once, min, Some(min), &save, &reset);
                quote!((#first && #more))
            }
        }
    }
}

/// The `code` of a repeat, which counts its work if the repeat has to.
pub(super) fn metered(is_metered: bool, code: TokenStream) -> TokenStream {
    if is_metered { quote!(__c.metered(|__c| #code)) } else { code }
}

pub(super) fn push(pushed: &TokenStream) -> TokenStream {
    quote!(({ let __at = __c.pos; #pushed && __c.push(__at) }))
}

/// Runs `skipped` unless an atomic rule is running. What fails in it is not what the text lacks.
pub(super) fn skip(skipped: &TokenStream) -> TokenStream {
    quote!(({ if __c.skips { __c.look(); let _ = #skipped; __c.resume(__c.pos); } true }))
}

/// `save` runs before each round, and `reset` after the one that fails.
pub(super) fn repeat(
    round: &TokenStream,
    min: u32,
    max: Option<u32>,
    save: &TokenStream,
    reset: &TokenStream,
) -> TokenStream {
    let attempt = quote!(#save if !#round { #reset break; });
    match (min, max) {
        (0, Some(1)) => quote!(({ #save #round || { #reset true } })),
        (0, None) => quote!(({ loop { #attempt } true })),
        (_, None) => {
            quote!(({ let mut __n = 0u32; loop { #attempt __n = __n.saturating_add(1); } __n >= #min }))
        }
        (_, Some(max)) => {
            quote!(({ let mut __n = 0u32; while __n < #max { #attempt __n += 1; } __n >= #min }))
        }
    }
}
