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

/// A grammar that can be compiled, and its faults.
type Checked = (Option<Arc<Grammar>>, Vec<Error>);

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) grammar: Option<Arc<Grammar>>,
    pub(crate) files: Vec<String>,
}

pub(crate) fn load(file: Option<&LitStr>, errors: &mut Errors) -> Loaded {
    let Some(file) = file else { return Loaded::default() };
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(FOLDER);
    let (files, (grammar, faults)) = match Source::read(&folder, Path::new(FOLDER), &file.value()) {
        Ok(source) => {
            (source.paths().iter().map(|it| it.display().to_string()).collect(), check(source))
        }
        Err(fault) => (Vec::new(), (None, vec![fault])),
    };
    report(Some(file), faults, errors);
    Loaded { grammar, files }
}

/// Shows a grammar's faults at its file's name.
pub(crate) fn report(file: Option<&LitStr>, faults: Vec<Error>, errors: &mut Errors) {
    let span = file.map_or_else(Span::call_site, LitStr::span);
    faults.into_iter().filter(is_news).for_each(|fault| errors.at(span, fault));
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
            let faults = grammar.example_errors();
            (Some(Arc::new(grammar)), faults)
        }
        Err(faults) => (None, faults),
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
