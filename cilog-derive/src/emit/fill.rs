//! Matchers that build a record as they go.

use cilog_grammar::plan::{Plan, Step, has_scope};
use cilog_grammar::{Expr, Grammar, RuleId};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::choice::{self, Alternative};
use super::rules::{self, Rules};
use super::sieve::sieve;
use super::slot::Slot;
use crate::check::{Bound, BoundCase};
use crate::model::{Case, Record};

/// Who takes the matches in a plan.
enum Takers<'m> {
    /// Fields, and the index of the one that the record's kind may come from.
    Fields(&'m [Slot<'m>], &'m [RuleId], Option<usize>),
    Variants(&'m Record<'m>, &'m Bound<'m>),
}

pub(super) fn variant_function(case: &Case<'_>) -> Ident {
    format_ident!("__cilog_{}", case.ident)
}

/// The body of a function that gives an `Option` of the enum, and whether it is short.
pub(super) fn fill_enum(
    record: &Record<'_>,
    bound: &Bound<'_>,
    plan: &Plan<'_>,
    rules: &mut Rules<'_>,
) -> (TokenStream, bool) {
    let (grammar, takers) = (bound.grammar, Takers::Variants(record, bound));
    let is_last = !has_scope(grammar, bound.rule);
    let found = |body| quote!(let mut __found = None; if #body { __found } else { None });
    // Most lines of a log fall past all of a format's messages, to the catch-all.
    if is_last
        && !grammar.has_stack()
        && let Some(Sieved { layers, sieve, messages, catch_all }) = sieved(plan, grammar)
    {
        let layers = layers.iter().map(|layer| takers.plan(layer, true, rules));
        let layers: Vec<_> = layers.map(|layer| quote!(let _ = #layer; __c.rewind(__p);)).collect();
        let messages = found(takers.choice(plan, messages, true, true, rules));
        let catch_all = found(takers.plan(catch_all, true, rules));
        let body = quote! {
            let __p = __c.mark();
            #(#layers)*
            if __c.sieve(#sieve) {
                if let __v @ Some(_) = __c.apart(move |__c| { #messages }) { return __v; }
                __c.rewind(__p);
            }
            #catch_all
        };
        return (body, true);
    }
    let (body, is_short) = match &plan.step {
        Step::Choice(items) => (takers.choice(plan, items, is_last, true, rules), items.len() <= 3),
        _ => (takers.plan(plan, is_last, rules), true),
    };
    let body = found(rules.scoped(bound.rule, body, &quote!(false)));
    (body, is_short)
}

/// A long choice that ends in a catch-all.
struct Sieved<'p, 'g> {
    /// The first alternatives, as far as they are a prefix before another such choice. A log that has one has it on most lines.
    layers: &'p [Plan<'g>],
    sieve: TokenStream,
    messages: &'p [Plan<'g>],
    catch_all: &'p Plan<'g>,
}

fn sieved<'p, 'g>(plan: &'p Plan<'g>, grammar: &Grammar) -> Option<Sieved<'p, 'g>> {
    let Step::Choice(items) = &plan.step else { return None };
    let (catch_all, others) =
        items.split_last().filter(|(last, _)| grammar.is_infallible(last.expr))?;
    let takes_layer = |it: &&Plan<'_>| matches!((&it.step, it.expr), (Step::Take(_), Expr::Rule(id)) if is_layer(grammar, *id));
    let (layers, messages) = others.split_at(others.iter().take_while(takes_layer).count());
    let sieve = sieve(messages.iter().flat_map(|it| grammar.prefixes(it.expr)).collect())?;
    Some(Sieved { layers, sieve, messages, catch_all })
}

pub(super) fn is_layer(grammar: &Grammar, rule: RuleId) -> bool {
    let Expr::Seq(items) = &grammar[rule].expr else { return false };
    let Some(last @ Expr::Rule(id)) = items.last() else { return false };
    matches!(grammar[*id].expr, Expr::Choice(_))
        && grammar.is_infallible(last)
        && !grammar.counts_depth(rule)
}

/// The body of a function that gives an `Option` of the struct or variant at `path`.
pub(super) fn fill_case(
    path: &TokenStream,
    slots: &[Slot<'_>],
    bound: &BoundCase<'_>,
    kind_field: Option<usize>,
    rules: &mut Rules<'_>,
) -> TokenStream {
    let takers = Takers::Fields(slots, &bound.fields, kind_field);
    let body = match (&bound.plan, bound.rule) {
        (Some(plan), Some(rule)) => {
            let body = takers.plan(plan, false, rules);
            rules.scoped(rule, body, &quote!(false))
        }
        _ => takers.take(0, false, rules),
    };
    let declarations = slots.iter().map(Slot::declare);
    let (members, values) =
        (slots.iter().map(|it| &it.field.member), slots.iter().map(Slot::finish));
    let locals: Vec<_> = slots.iter().map(|it| &it.local).collect();
    let has_kind = kind_field.and_then(|index| {
        let local = &slots[index].local;
        let has_kind = slots[index].call("has_kind", &quote!())?;
        Some(quote!({ let #local = &#local; #has_kind }))
    });
    let has_kind = has_kind.unwrap_or_else(|| quote!(false));
    quote! {
        let __start = __c.pos;
        let mut __kind = (0, 0);
        #(#declarations)*
        if !#body { return None; }
        #(let #locals = #values;)*
        __c.kind = if #has_kind { __kind } else { (__start, __c.pos) };
        Some(#path { #(#members: #locals),* })
    }
}

impl Takers<'_> {
    /// `is_last` says that a match here is the whole record's, so a variant can be returned at once.
    fn plan(&self, plan: &Plan<'_>, is_last: bool, rules: &mut Rules<'_>) -> TokenStream {
        match &plan.step {
            Step::Plain => rules.matcher(plan.expr),
            Step::Take(index) => {
                let take = self.take(*index, is_last, rules);
                match self {
                    Self::Fields(_, bound, _) => {
                        let rule = &rules.grammar[bound[*index]].name;
                        quote!(({ let __at = __c.pos; #take && __c.captured(#rule, __at) }))
                    }
                    Self::Variants(..) => take,
                }
            }
            Step::Word(index) => {
                let Self::Variants(record, _) = self else { return quote!(false) };
                let (word, ident) = (rules.matcher(plan.expr), record.cases[*index].ident);
                quote!(({ let __at = __c.pos; #word && { __c.kind = (__at, __c.pos); __found = Some(Self::#ident {}); true } }))
            }
            Step::Seq(items) => self.sequence(items, is_last, rules),
            Step::Choice(items) => self.choice(plan, items, is_last, false, rules),
            Step::Repeat { plan: round, min, max } => {
                let (save, reset) = self.checkpoint(round);
                let round = self.attempt(round, false, rules);
                let is_metered = matches!(plan.expr, Expr::Repeat { is_metered: true, .. });
                rules::metered(is_metered, rules::repeat(&round, *min, *max, &save, &reset))
            }
            Step::Skip(skipped) => rules::skip(&self.plan(skipped, false, rules)),
            Step::Push(pushed) => rules::push(&self.plan(pushed, false, rules)),
            Step::Within(rule, body) => {
                let body = self.plan(body, false, rules);
                rules.scoped(*rule, body, &quote!(false))
            }
        }
    }

    fn attempt(&self, plan: &Plan<'_>, is_last: bool, rules: &mut Rules<'_>) -> TokenStream {
        let code = self.plan(plan, is_last, rules);
        rules.restoring(plan.expr, code)
    }

    /// In an enum's own choice, a tool skips the variants that its search has found no clue of.
    fn choice(
        &self,
        plan: &Plan<'_>,
        items: &[Plan<'_>],
        is_last: bool,
        is_outermost: bool,
        rules: &mut Rules<'_>,
    ) -> TokenStream {
        let (grammar, (save, reset)) = (rules.grammar, self.checkpoint(plan));
        let mut alternatives = Vec::new();
        for item in items {
            let code = self.attempt(item, is_last, rules);
            let bit = match item.expr {
                // A format's messages run to the end, and are not searched for.
                Expr::Rule(rule) if is_outermost && !grammar.runs_to_end(item.expr) => {
                    Some(grammar.bit(*rule))
                }
                _ => None,
            };
            let bit = bit.into_iter();
            alternatives.push(Alternative::new(
                item.expr,
                quote!((#(__rules & #bit != 0 &&)* #code)),
                grammar,
            ));
        }
        let choice = choice::choose(&alternatives, &reset);
        quote!(({ #save #choice }))
    }

    fn sequence(&self, items: &[Plan<'_>], is_last: bool, rules: &mut Rules<'_>) -> TokenStream {
        let mut groups = items.chunk_by(|a, b| a.is_plain() && b.is_plain()).peekable();
        let mut steps = Vec::new();
        while let Some(group) = groups.next() {
            steps.push(match group {
                [only] => self.plan(only, is_last && groups.peek().is_none(), rules),
                plain => {
                    rules.matcher(&Expr::Seq(plain.iter().map(|it| it.expr.clone()).collect()))
                }
            });
        }
        quote!((#(#steps)&&*))
    }

    fn take(&self, index: usize, is_last: bool, rules: &mut Rules<'_>) -> TokenStream {
        match self {
            Self::Fields(slots, bound, kind_field) => {
                let scan = rules.function(bound[index]);
                let take = slots[index].take(&rules.grammar[bound[index]].name, &scan);
                if *kind_field == Some(index) {
                    quote!((#take && { __kind = __c.kind; true }))
                } else {
                    take
                }
            }
            Self::Variants(record, bound) => {
                let function = variant_function(&record.cases[index]);
                let rule = bound.cases[index].rule.map_or("", |it| &bound.grammar[it].name);
                let keep = if is_last { quote!(return __v) } else { quote!(__found = __v; true) };
                quote!(({ let __at = __c.pos; let __v = Self::#function(__c); __v.is_some() && __c.captured(#rule, __at) && { #keep } }))
            }
        }
    }

    /// The statements that save the state before `plan`, and that restore it.
    fn checkpoint(&self, plan: &Plan<'_>) -> (TokenStream, TokenStream) {
        // A variant that is found again overwrites the one before, so only fields need undoing.
        let locals: Vec<_> = match self {
            Self::Fields(slots, ..) => {
                plan.takers().into_iter().map(|index| &slots[index].local).collect()
            }
            Self::Variants(..) => Vec::new(),
        };
        let marks: Vec<_> = locals.iter().map(|local| format_ident!("{local}_mark")).collect();
        (
            quote!(let __p = __c.mark(); #(let #marks = __engine::Acc::mark(&#locals);)*),
            quote!(__c.rewind(__p); #(__engine::Acc::rewind(&mut #locals, #marks);)*),
        )
    }
}
