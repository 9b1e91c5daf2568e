//! Checks a grammar, and makes a format or a tool of it.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use cilog_core::engine::{self, AnyTool};
use cilog_core::{AnyFormat, Registry};
use cilog_grammar::{Clue, Directive, Error, Grammar, Place, Side, Source, range_ends};

use crate::format;
use crate::parser::Parser;

/// Each with the line that names it.
#[derive(Clone)]
pub(crate) enum Loaded {
    Format(Box<AnyFormat>, Place),
    Tool(AnyTool, Place),
}

pub(crate) type Warned = (Loaded, Vec<Error>);

impl Loaded {
    /// A grammar that was loaded before takes no more memory.
    pub(crate) fn of(source: Source) -> Result<Warned, Vec<Error>> {
        static KNOWN: Mutex<Vec<(Source, Warned)>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, loaded)) = known.iter().find(|(it, _)| *it == source) {
            return Ok(loaded.clone());
        }
        let grammar = Grammar::new(source.clone())?;
        let loaded = Self::check(&grammar)?;
        known.push((source, loaded.clone()));
        Ok(loaded)
    }

    pub(crate) fn replacement(&self, registry: &Registry) -> Option<String> {
        let (place, kind, name) = match self {
            Self::Format(format, place) => {
                (place, "format", registry.format(format.name())?.name())
            }
            Self::Tool(tool, place) => {
                (place, "tool", registry.tools().find(|name| *name == tool.name)?)
            }
        };
        Some(format!(
            "{place}: this replaces the built-in {kind} `{name}`; to keep both, give it another name"
        ))
    }

    fn check(grammar: &Grammar) -> Result<Warned, Vec<Error>> {
        let (side, name) = grammar.side().ok_or_else(|| vec![grammar.undeclared()])?;
        let mut faults = [grammar.errors(), grammar.declared_dead_errors()].concat();
        let meanings = grammar.declared_meanings(side, name).map_err(|more| faults.extend(more));
        let meanings = meanings.ok().filter(|_| faults.is_empty()).ok_or(faults)?;
        let warnings = [grammar.warnings(), meanings.warnings.clone()].concat();
        let loaded = match side {
            Side::Format => Self::Format(
                Box::new(format::format(grammar, leak(name), meanings)),
                name.place.clone(),
            ),
            Side::Tool => Self::Tool(tool(grammar, leak(name), &meanings), name.place.clone()),
        };
        Ok((loaded, warnings))
    }
}

pub(crate) fn leak(directive: &Directive) -> &'static str {
    directive.value.clone().leak()
}

/// The tool of a grammar whose meanings have been checked.
pub fn tool(grammar: &Grammar, name: &'static str, meanings: &cilog_grammar::Meanings) -> AnyTool {
    let leak_sets = |sets: Vec<_>| {
        &*Vec::from_iter(sets.into_iter().map(|set| &*range_ends(set).leak())).leak()
    };
    let clue = |(clue, entries)| match clue {
        Clue::Anywhere(text) => (engine::Clue::Anywhere(text.leak()), entries),
        Clue::Place(is_behind_letter) => (engine::Clue::Place(is_behind_letter), entries),
        Clue::Start(sets) => (engine::Clue::Start(leak_sets(sets)), entries),
        Clue::NextStart(sets) => (engine::Clue::NextStart(leak_sets(sets)), entries),
    };
    let clues: Vec<_> = grammar.clues_of_entries(&meanings.entries).into_iter().map(clue).collect();
    AnyTool {
        name,
        is_fallback: grammar.header("fallback").is_some(),
        clues: clues.leak(),
        meanings: Some(Parser::meanings(grammar, meanings)),
        read_record: None,
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(format, _) => f.debug_tuple("Format").field(&format.name()).finish(),
            Self::Tool(tool, _) => f.debug_tuple("Tool").field(&tool.name).finish(),
        }
    }
}
