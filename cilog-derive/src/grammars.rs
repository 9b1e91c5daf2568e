//! Finds a crate's grammar, and checks it once for all the derives that share it.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cilog_grammar::{Error, Grammar, Source};
use proc_macro2::Span;
use syn::LitStr;

use crate::errors::Errors;

const FOLDER: &str = "grammars";
const CACHED: usize = 32;

/// A grammar that can be compiled, its faults and its warnings.
type Checked = (Option<Arc<Grammar>>, Vec<Error>, Vec<Error>);

/// The string of `grammar` or of `grammar_inline`.
pub(crate) enum Written {
    File(LitStr),
    Inline(LitStr),
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) grammar: Option<Arc<Grammar>>,
    pub(crate) files: Vec<String>,
}

pub(crate) fn load(written: Option<&Written>, errors: &mut Errors) -> Loaded {
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(FOLDER);
    let source = match written {
        None => return Loaded::default(),
        Some(Written::File(file)) => Source::read(&folder, Path::new(FOLDER), &file.value()),
        Some(Written::Inline(text)) => {
            Source::read_inline(&folder, Path::new(FOLDER), "grammar_inline", &text.value())
        }
    };
    let (files, (grammar, faults, warnings)) = match source {
        Ok(source) => {
            (source.paths().iter().map(|it| it.display().to_string()).collect(), check(source))
        }
        Err(fault) => (Vec::new(), (None, vec![fault], Vec::new())),
    };
    report(written, faults, errors);
    warn(written, warnings, errors);
    Loaded { grammar, files }
}

/// Shows a grammar's faults at its file's name.
pub(crate) fn report(written: Option<&Written>, faults: Vec<Error>, errors: &mut Errors) {
    for fault in faults.into_iter().filter(is_news) {
        errors.at(span(written), fault);
    }
}

pub(crate) fn warn(written: Option<&Written>, warnings: Vec<Error>, errors: &mut Errors) {
    for warning in warnings.into_iter().filter(is_news) {
        errors.warn(span(written), warning);
    }
}

fn span(written: Option<&Written>) -> Span {
    written.map_or_else(Span::call_site, |(Written::File(it) | Written::Inline(it))| it.span())
}

/// Keyed on the text, since an editor's macro process outlives edits.
fn check(source: Source) -> Checked {
    static CACHE: Mutex<Vec<(Source, Checked)>> = Mutex::new(Vec::new());
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, checked)) = cache.iter().find(|(known, _)| *known == source) {
        return checked.clone();
    }
    let checked = match Grammar::new(source.clone()) {
        Ok(grammar) => {
            let (faults, warnings) = (grammar.errors(), grammar.warnings());
            (Some(Arc::new(grammar)), faults, warnings)
        }
        Err(faults) => (None, faults, Vec::new()),
    };
    cache.truncate(CACHED);
    cache.insert(0, (source, checked.clone()));
    checked
}

/// A compiler process builds one crate once, so there a fault is reported by the first derive alone.
/// An editor expands each derive again and again, and has to be told every time.
fn is_news(fault: &Error) -> bool {
    static REPORTED: Mutex<BTreeSet<Error>> = Mutex::new(BTreeSet::new());
    let program = env::current_exe().unwrap_or_default();
    let is_compiler = program.file_stem().is_some_and(|it| it == "rustc" || it == "clippy-driver");
    !is_compiler || REPORTED.lock().unwrap_or_else(PoisonError::into_inner).insert(fault.clone())
}
