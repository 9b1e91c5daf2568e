//! Reads joined text with pest's own reader, and rewords its errors to say how to fix them.

use std::collections::BTreeSet;

use pest::error::InputLocation;
use pest::iterators::Pairs;
use pest_meta::parser::{self, Rule as Meta};
use pest_meta::{ast, validator};

use crate::analysis::Facts;
use crate::lower::{Lowering, builtin_names};
use crate::source::{is_common_rule, rule_name};
use crate::syntax::{bad_escapes, syntax_errors};
use crate::{Directive, Error, Example, Grammar, Place, Source, examples, limits, nearest, tree};

/// Of a long list with one mistake in each entry, so many are told.
const MOST_ERRORS: usize = 100;

pub(crate) type PestError = pest::error::Error<Meta>;

/// What pest's rules do not carry.
pub(crate) struct Definition<'i> {
    pub(crate) name: &'i str,
    offset: usize,
    pub(crate) place: Place,
    pub(crate) examples: Vec<Example>,
    pub(crate) directives: Vec<Directive>,
    pub(crate) tags: Vec<String>,
}

impl Grammar {
    /// Checks a grammar, and gives every fault that one pass can find.
    pub fn new(source: Source) -> Result<Self, Vec<Error>> {
        limits::check_text(&source)?;
        let source = source.into_plain_pest();
        let pairs = parser::parse(Meta::grammar_rules, source.text())
            .map_err(|error| syntax_errors(&source, error))?;
        limits::check_pairs(&source, pairs.clone())?;
        let definitions = definitions(&source, pairs.clone());
        let reworded = |errors: Vec<PestError>| -> Vec<Error> {
            let mut causes = BTreeSet::new();
            (errors.iter())
                .filter(|error| shared_cause(error).is_none_or(|cause| causes.insert(cause)))
                .take(MOST_ERRORS)
                .map(|error| reword(&source, &definitions, error))
                .collect()
        };
        let mut errors = bad_escapes(&source, pairs.clone());
        errors.extend(
            validator::validate_pairs(pairs.clone()).err().map(reworded).unwrap_or_default(),
        );
        if !errors.is_empty() {
            errors.sort();
            errors.dedup();
            return Err(errors);
        }
        let parsed = trees(pairs, &definitions)?;
        let (rules, skip) = Lowering::run(&parsed, definitions)?;
        let mut grammar =
            Self { header: source.header(), source, rules, skip, facts: Facts::default() };
        grammar.check_chains()?;
        grammar.analyse();
        grammar.validate()?;
        grammar.simplify_rules();
        Ok(grammar)
    }
}

fn trees(
    pairs: Pairs<'_, Meta>,
    definitions: &[Definition<'_>],
) -> Result<Vec<ast::Rule>, Vec<Error>> {
    let (mut rules, mut errors) = (Vec::new(), Vec::new());
    let pairs =
        pairs.filter(|pair| pair.as_rule() == Meta::grammar_rule && rule_name(pair).is_some());
    for (pair, Definition { name, place, .. }) in pairs.zip(definitions) {
        match tree::rule(pair) {
            Ok(rule) => rules.push(rule),
            Err(fault) => errors.push(Error::at(place, format!("rule `{name}` {fault}"))),
        }
    }
    if errors.is_empty() { Ok(rules) } else { Err(errors) }
}

fn definitions<'i>(source: &Source, pairs: Pairs<'i, Meta>) -> Vec<Definition<'i>> {
    let mut definitions = Vec::new();
    let mut docs = Vec::new();
    for pair in pairs.filter(|pair| pair.as_rule() == Meta::grammar_rule) {
        let offset = pair.as_span().start();
        let place = source.place(offset);
        match rule_name(&pair) {
            None => docs.push((place, pair.as_str())),
            Some(name) => {
                let read = |(place, doc): &(Place, &str)| Directive::read(place.clone(), doc);
                let directives =
                    docs.iter().filter_map(read).filter(|it| it.key != "example").collect();
                let examples = examples::from_docs(docs.drain(..));
                let tags = pair.into_inner().flatten().filter(|it| it.as_rule() == Meta::tag_id);
                let tags = tags.map(|it| it.as_str()[1..].to_owned()).collect();
                definitions.push(Definition { name, offset, place, examples, directives, tags });
            }
        }
    }
    definitions
}

pub(crate) fn span(error: &PestError) -> (usize, usize) {
    match error.location {
        InputLocation::Pos(offset) => (offset, offset),
        InputLocation::Span(span) => span,
    }
}

/// pest reports an undefined rule at each use. That is one mistake.
fn shared_cause(error: &PestError) -> Option<String> {
    Some(error.variant.message().to_string()).filter(|said| said.contains("is undefined"))
}

fn reword(source: &Source, definitions: &[Definition<'_>], error: &PestError) -> Error {
    let (start, end) = span(error);
    let token = source.text()[start..end].trim();
    let within = definitions.iter().rfind(|it| it.offset <= start).map_or("", |it| it.name);
    let said = error.variant.message();
    let place = source.place(start);
    let message = if said.contains("is undefined") {
        let names = definitions.iter().map(|it| it.name).chain(builtin_names());
        let fix = match nearest(token, names) {
            _ if is_common_rule(token) => {
                "it is one of cilog's rules, so add `// include: <common>`".to_owned()
            }
            Some(name) => format!("did you mean `{name}`?"),
            None => "define it, or join its file with `// include:`".to_owned(),
        };
        format!("rule `{within}` uses `{token}`, which is not defined; {fix}")
    } else if said.contains("already defined") {
        let first = definitions.iter().find(|it| it.name == token).map(|it| it.place.to_string());
        format!(
            "rule `{token}` is defined twice, first at {}; rename or remove one",
            first.unwrap_or_default()
        )
    } else if said.contains("is a pest keyword") {
        format!("`{token}` is a keyword of pest and cannot name a rule; rename the rule")
    } else {
        format!("in rule `{within}`: {said}")
    };
    Error::at(&place, message)
}
