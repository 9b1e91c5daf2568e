//! What the user declared, before it meets the grammar.

use cilog_grammar::Grammar;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, Fields, GenericParam, Ident, Lifetime, LitStr, Member, Type};

use crate::attr::{Attrs, Site};
use crate::errors::Errors;
use crate::grammars::Written;
use crate::strptime;

/// The name of the rule that something binds.
#[derive(Clone)]
pub(crate) struct RuleName {
    pub(crate) name: String,
    /// The token that gave the name.
    pub(crate) span: Span,
    /// Whether an unreadable attribute may have meant another rule.
    pub(crate) is_doubtful: bool,
}

impl RuleName {
    fn of(ident: &Ident, attrs: &Attrs) -> Self {
        let (name, span) = match attrs.text("rule") {
            Some(rule) => (rule.value(), rule.span()),
            None => (snake_case(ident), ident.span()),
        };
        Self { name, span, is_doubtful: attrs.is_broken }
    }
}

pub(crate) struct Record<'i> {
    pub(crate) ident: &'i Ident,
    pub(crate) lifetime: Option<&'i Lifetime>,
    pub(crate) grammar: Option<Written>,
    pub(crate) rule: RuleName,
    pub(crate) is_enum: bool,
    /// An enum's variants, or the one case that is a struct.
    pub(crate) cases: Vec<Case<'i>>,
    /// Whether the declaration is one that no grammar could fill.
    pub(crate) is_broken: bool,
}

/// A struct or a variant.
pub(crate) struct Case<'i> {
    pub(crate) ident: &'i Ident,
    pub(crate) rule: RuleName,
    pub(crate) fields: Vec<Field<'i>>,
    pub(crate) is_tuple: bool,
}

pub(crate) struct Field<'i> {
    pub(crate) member: Member,
    /// Its key in JSON; empty in a tuple.
    pub(crate) key: String,
    pub(crate) rule: RuleName,
    pub(crate) ty: &'i Type,
    /// Its converter, which a `format` makes too.
    pub(crate) with: Option<Expr>,
    pub(crate) format: Option<LitStr>,
}

impl<'i> Record<'i> {
    pub(crate) fn read(input: &'i DeriveInput, errors: &mut Errors) -> Self {
        let ident = &input.ident;
        let attrs = Attrs::read(&input.attrs, Site::Record, errors);
        attrs.require(&["grammar = \"file.pest\""], ident, errors);
        let rule = RuleName::of(ident, &attrs);
        let mut params = input.generics.params.iter().enumerate();
        let extra =
            params.find(|(index, it)| *index > 0 || !matches!(it, GenericParam::Lifetime(_)));
        if let Some((_, extra)) = extra {
            errors.at(extra.span(), format!("`{ident}` can have one lifetime, for the text that it borrows, and no other parameter; remove this one"));
        }
        let cases = match &input.data {
            Data::Struct(data) => vec![Case::read(ident, rule.clone(), &data.fields, errors)],
            Data::Enum(data) => (data.variants.iter())
                .map(|variant| {
                    let rule = RuleName::of(
                        &variant.ident,
                        &Attrs::read(&variant.attrs, Site::Variant, errors),
                    );
                    Case::read(&variant.ident, rule, &variant.fields, errors)
                })
                .collect(),
            Data::Union(_) => Vec::new(),
        };
        if cases.is_empty() {
            errors.at(ident.span(), format!("`{ident}` cannot be a record; make it a struct, or an enum with at least one variant"));
        }
        let is_broken = extra.is_some()
            || cases.is_empty()
            || cases.iter().any(|case| case.is_tuple && case.fields.len() > 1);
        Self {
            ident,
            lifetime: input.generics.lifetimes().next().map(|it| &it.lifetime),
            grammar: attrs.grammar(),
            rule,
            is_enum: matches!(input.data, Data::Enum(_)),
            cases,
            is_broken,
        }
    }

    /// Whether this is an enum of unit variants alone, which is a string in JSON and never a kind.
    pub(crate) fn is_names(&self) -> bool {
        self.is_enum && self.cases.iter().all(|case| case.fields.is_empty())
    }
}

impl<'i> Case<'i> {
    fn read(ident: &'i Ident, rule: RuleName, declared: &'i Fields, errors: &mut Errors) -> Self {
        let is_tuple = matches!(declared, Fields::Unnamed(_)) && !declared.is_empty();
        if is_tuple && declared.len() > 1 {
            errors.at(
                ident.span(),
                format!(
                    "`{ident}` has several unnamed fields; name each after the rule that it takes"
                ),
            );
        }
        let read = |(field, member): (&'i syn::Field, Member)| {
            let attrs = Attrs::read(
                &field.attrs,
                if is_tuple { Site::TupleField } else { Site::Field },
                errors,
            );
            let (key, rule) = match &field.ident {
                Some(ident) => (ident.unraw().to_string(), RuleName::of(ident, &attrs)),
                None => (String::new(), RuleName { is_doubtful: attrs.is_broken, ..rule.clone() }),
            };
            let format = attrs.text("format");
            let with = attrs.with.or(format.as_ref().map(strptime::converter));
            Field { member, key, rule, ty: &field.ty, with, format }
        };
        let fields = declared.iter().zip(declared.members()).map(read).collect();
        Self { ident, rule, fields, is_tuple }
    }

    pub(crate) fn kind(&self) -> String {
        snake_case(self.ident)
    }
}

const NAME: &str = "name = \"...\"";
const GRAMMAR: &str = "grammar = \"file.pest\"";
const RECORD: &str = "record = Type";

pub(crate) struct Format<'i> {
    pub(crate) input: &'i DeriveInput,
    pub(crate) grammar: Option<Written>,
    pub(crate) attrs: Attrs,
    /// The rule of its record, going by that type's name.
    pub(crate) rule: Option<RuleName>,
}

impl<'i> Format<'i> {
    pub(crate) fn read(input: &'i DeriveInput, errors: &mut Errors) -> Self {
        let attrs = Attrs::read(&input.attrs, Site::Format, errors);
        Self { input, grammar: attrs.grammar(), rule: record_rule(&attrs), attrs }
    }

    /// Reports the attributes that are missing, and that the grammar does not stand in for.
    pub(crate) fn require(&self, grammar: Option<&Grammar>, errors: &mut Errors) {
        let is_named = self.attrs.may_have(grammar, |it| it.header("format").is_some());
        let required: &[_] = if is_named { &[GRAMMAR] } else { &[NAME, GRAMMAR, RECORD] };
        self.attrs.require(required, &self.input.ident, errors);
    }
}

pub(crate) struct Tool<'i> {
    pub(crate) input: &'i DeriveInput,
    pub(crate) attrs: Attrs,
    /// The rule of its record.
    pub(crate) rule: Option<RuleName>,
}

impl<'i> Tool<'i> {
    pub(crate) fn read(input: &'i DeriveInput, errors: &mut Errors) -> Self {
        let attrs = Attrs::read(&input.attrs, Site::Tool, errors);
        Self { input, rule: record_rule(&attrs), attrs }
    }

    /// As [`Format::require`].
    pub(crate) fn require(&self, grammar: Option<&Grammar>, errors: &mut Errors) {
        let first = usize::from(self.attrs.may_have(grammar, |it| it.header("tool").is_some()));
        let last = 2 - usize::from(self.attrs.may_have(grammar, Grammar::has_meanings));
        self.attrs.require(&[NAME, GRAMMAR, RECORD][first..=last], &self.input.ident, errors);
    }
}

fn record_rule(attrs: &Attrs) -> Option<RuleName> {
    let Type::Path(ty) = attrs.ty("record")? else { return None };
    ty.path.segments.last().map(|last| RuleName::of(&last.ident, attrs))
}

/// `HttpUrl` and `HTTPUrl` are `http_url`, and `Sha256` is `sha256`.
fn snake_case(ident: &Ident) -> String {
    let chars: Vec<char> = ident.unraw().to_string().chars().collect();
    let mut name = String::new();
    for (index, c) in chars.iter().enumerate() {
        let follows_word = index > 0 && !chars[index - 1].is_uppercase();
        let begins_word = index > 0 && chars.get(index + 1).is_some_and(|next| next.is_lowercase());
        if c.is_uppercase() && (follows_word || begins_word) && !name.ends_with('_') {
            name.push('_');
        }
        name.extend(c.to_lowercase());
    }
    name
}
