//! Finds the grammars at a path.

use std::fs;
use std::path::{Path, PathBuf};

use cilog_grammar::{Error, Source};

pub(crate) fn sources(path: &Path) -> Vec<Result<Source, Error>> {
    if !path.is_dir() {
        return vec![Source::at(path)];
    }
    let fault = |why: String| {
        vec![Err(Error { place: None, message: format!("{}: {why}", path.display()) })]
    };
    let entries = fs::read_dir(path).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = match entries {
        Ok(files) => files,
        Err(cause) => return fault(cause.to_string()),
    };
    files.retain(|file| is_grammar(file));
    files.sort();
    if files.is_empty() {
        return fault("this folder has no `.pest` file".to_owned());
    }
    let mut sources: Vec<_> = files.iter().map(|file| Source::at(file)).collect();
    let included: Vec<_> =
        sources.iter().flatten().flat_map(|it| it.paths()[1..].to_vec()).collect();
    sources.retain(|source| {
        source.as_ref().map_or(true, |it| it.is_declared() || !included.contains(&it.paths()[0]))
    });
    sources
}

/// Editors and macOS leave hidden files beside the real ones.
fn is_grammar(file: &Path) -> bool {
    let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    file.extension().is_some_and(|it| it.eq_ignore_ascii_case("pest")) && !is_hidden
}
