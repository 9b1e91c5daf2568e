//! Reads `#[cilog(..)]`.

use cilog_grammar::{Grammar, advice};
use proc_macro2::{Span, TokenTree};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, GenericArgument, Lifetime, LitStr, PathArguments, Token, Type};

use crate::errors::Errors;
use crate::grammars::Written;

/// Where an attribute stands.
#[derive(Clone, Copy)]
pub(crate) enum Site {
    Record,
    Format,
    Tool,
    Variant,
    Field,
    TupleField,
}

impl Site {
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Record => &["grammar", "grammar_inline", "rule"],
            Self::Format => &[
                "name",
                "grammar",
                "grammar_inline",
                "record",
                "system",
                "detect",
                "needs_marker",
                "starts",
                "part",
                "opens",
                "closes",
                "echoes",
                "drop",
                "summary",
                "run",
                "keep_escapes",
            ],
            Self::Tool => &["name", "grammar", "grammar_inline", "record", "rule", "fallback"],
            Self::Variant => &["rule"],
            Self::Field => &["rule", "with", "format"],
            Self::TupleField => &["with", "format"],
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Record => "a record",
            Self::Format => "a format",
            Self::Tool => "a tool",
            Self::Variant => "a variant",
            Self::Field => "a field",
            Self::TupleField => "a tuple's field",
        }
    }
}

#[derive(Default)]
pub(crate) struct Attrs {
    texts: Vec<(&'static str, LitStr)>,
    types: Vec<(&'static str, Type)>,
    seen: Vec<&'static str>,
    pub(crate) with: Option<Expr>,
    /// Whether something could not be read, which may be why a key seems missing.
    pub(crate) is_broken: bool,
}

impl Attrs {
    pub(crate) fn read(attributes: &[Attribute], site: Site, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        let before = errors.count();
        for attribute in attributes.iter().filter(|it| it.path().is_ident("cilog")) {
            let parsed = attribute.parse_nested_meta(|meta| {
                if let Err(error) = attrs.read_key(&meta, site) {
                    errors.push(error);
                    while !meta.input.is_empty() && !meta.input.peek(Token![,]) {
                        meta.input.parse::<TokenTree>()?;
                    }
                }
                Ok(())
            });
            parsed.unwrap_or_else(|error| errors.push(error));
        }
        attrs.is_broken = errors.count() > before;
        attrs
    }

    fn read_key(&mut self, meta: &ParseNestedMeta<'_>, site: Site) -> syn::Result<()> {
        let fail = |message: String| Err(syn::Error::new(meta.path.span(), message));
        let written = meta.path.get_ident().map(ToString::to_string).unwrap_or_default();
        let Some(&key) = site.keys().iter().find(|key| **key == written) else {
            let keys: Vec<_> = site.keys().iter().map(|key| format!("`{key}`")).collect();
            let all = format!("it takes {}", cilog_grammar::or_list(&keys));
            let advice = advice(&written, site.keys().iter().copied(), &all);
            return fail(format!("{} has no attribute `{written}`{advice}", site.noun()));
        };
        if self.has(key) {
            return fail(format!("`{key}` is given twice; remove one"));
        }
        if key.starts_with("grammar") && self.has_grammar() {
            return fail("there are both `grammar` and `grammar_inline`; remove one".to_owned());
        }
        if (key == "with" && self.has("format")) || (key == "format" && self.has("with")) {
            return fail("there are both `with` and `format`; remove one".to_owned());
        }
        self.seen.push(key);
        let value = meta.value();
        match (key, value) {
            ("keep_escapes" | "needs_marker" | "fallback", Err(_)) => {}
            ("keep_escapes" | "needs_marker" | "fallback", Ok(_)) => {
                return fail(format!("`{key}` takes no value; write it alone, or leave it out"));
            }
            ("with", Ok(value)) if !value.peek(LitStr) => self.with = Some(value.parse()?),
            ("with", _) => {
                return fail("`with` takes a function, without quotes: `with = path`".into());
            }
            ("record" | "summary" | "run", Ok(value)) if !value.peek(LitStr) => {
                self.types.push((key, with_lifetime_elided(value.parse()?)))
            }
            ("record" | "summary" | "run", _) => {
                return fail(format!("`{key}` takes a type, without quotes: `{key} = Name`"));
            }
            (_, Ok(value)) if value.peek(LitStr) => self.texts.push((key, value.parse()?)),
            _ => return fail(format!("`{key}` takes a string: `{key} = \"...\"`")),
        }
        Ok(())
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.seen.contains(&key)
    }

    fn has_grammar(&self) -> bool {
        self.has("grammar") || self.has("grammar_inline")
    }

    pub(crate) fn grammar(&self) -> Option<Written> {
        self.text("grammar").map(Written::File).or(self.text("grammar_inline").map(Written::Inline))
    }

    pub(crate) fn text(&self, key: &str) -> Option<LitStr> {
        self.texts.iter().find(|(it, _)| *it == key).map(|(_, text)| text.clone())
    }

    /// An attribute's text, or else that of `header` in the grammar.
    pub(crate) fn setting(
        &self,
        key: &str,
        header: &str,
        grammar: Option<&Grammar>,
    ) -> Option<String> {
        self.text(key).map(|it| it.value()).or_else(|| Some(grammar?.header(header)?.value.clone()))
    }

    /// Whether the grammar has something. One that is named and cannot be read may have anything.
    pub(crate) fn may_have(&self, grammar: Option<&Grammar>, has: fn(&Grammar) -> bool) -> bool {
        grammar.map_or(self.has_grammar(), has)
    }

    pub(crate) fn flag(&self, key: &str, grammar: Option<&Grammar>) -> bool {
        self.has(key) || grammar.is_some_and(|it| it.header(key).is_some())
    }

    pub(crate) fn ty(&self, key: &str) -> Option<Type> {
        self.types.iter().find(|(it, _)| *it == key).map(|(_, ty)| ty.clone())
    }

    /// Reports the keys that are missing, each given as it would be written.
    pub(crate) fn require(&self, examples: &[&str], name: &syn::Ident, errors: &mut Errors) {
        let is_missing = |example: &&str| match example.split(' ').next().unwrap_or_default() {
            "grammar" => !self.has_grammar(),
            key => !self.has(key),
        };
        let missing: Vec<&str> = examples.iter().copied().filter(is_missing).collect();
        if !missing.is_empty() && !self.is_broken {
            let span: Span = name.span();
            errors.at(span, format!("`{name}` needs `#[cilog({})]`", missing.join(", ")));
        }
    }
}

/// `Line<'a>` is how the type was declared, but here nothing declares `'a`.
fn with_lifetime_elided(mut ty: Type) -> Type {
    if let Type::Path(path) = &mut ty
        && let Some(name) = path.path.segments.last_mut()
        && let PathArguments::AngleBracketed(generics) = &mut name.arguments
        && let Some(GenericArgument::Lifetime(lifetime)) = generics.args.first_mut()
    {
        *lifetime = Lifetime::new("'_", lifetime.span());
    }
    ty
}
