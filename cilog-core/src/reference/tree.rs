//! pest's pairs, and the captures that a record of some shape must make of them.

use pest::iterators::Pair;
use pest::{Parser, RuleType};

use crate::runtime::{Body, Capture, FieldShape, Node, RecordShape, VariantShape};

/// The pair of `rule` at the start of `text`.
pub fn tree<P: Parser<R>, R: RuleType>(
    rule: R,
    text: &str,
    name: fn(R) -> &'static str,
) -> Option<Node> {
    P::parse(rule, text).ok()?.next().map(|pair| Node::of(pair, name))
}

impl Node {
    fn of<R: RuleType>(pair: Pair<'_, R>, name: fn(R) -> &'static str) -> Self {
        let (rule, span) = (name(pair.as_rule()), pair.as_span());
        let children = pair.into_inner().map(|it| Self::of(it, name)).collect();
        Self { rule, start: span.start(), end: span.end(), children }
    }

    /// Adds what a record made of this pair captures, each capture after those inside it.
    pub(super) fn record(&self, shape: &RecordShape, into: &mut Vec<Capture>) {
        match shape.body {
            Body::Struct(fields) => self.fields(fields, into),
            Body::Enum(variants) | Body::Names(variants) => self.variants(variants, into),
        }
    }

    fn variants(&self, variants: &[VariantShape], into: &mut Vec<Capture>) {
        for child in &self.children {
            match variants.iter().find(|it| it.rule == child.rule) {
                Some(variant) => {
                    child.fields(variant.fields, into);
                    into.push((child.rule, child.start, child.end));
                }
                None => child.variants(variants, into),
            }
        }
    }

    fn fields(&self, fields: &[FieldShape], into: &mut Vec<Capture>) {
        if let [whole @ FieldShape { key: "", .. }] = fields {
            return self.value(whole, into);
        }
        for child in &self.children {
            match fields.iter().find(|it| it.rule == child.rule) {
                Some(field) => {
                    child.value(field, into);
                    into.push((child.rule, child.start, child.end));
                }
                None => child.fields(fields, into),
            }
        }
    }

    fn value(&self, field: &FieldShape, into: &mut Vec<Capture>) {
        if let Some(record) = field.shape.record() {
            self.record(record, into);
        }
    }
}
