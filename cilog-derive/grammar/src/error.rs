//! Faults in a grammar, and the words for them.

use std::fmt;

/// A place in a grammar file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The file, as its author would name it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A fault in a grammar.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Error {
    /// Where it is; nowhere for a file that cannot be read.
    pub place: Option<Place>,
    /// What is wrong, and how to fix it.
    pub message: String,
}

impl Error {
    /// A fault at this place.
    pub fn at(place: &Place, message: String) -> Self {
        Self { place: Some(place.clone()), message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// The name that `typo` most likely stands for.
pub fn nearest<'a>(typo: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = names.into_iter().map(|name| (strsim::damerau_levenshtein(typo, name), name));
    scored.filter(|(distance, _)| *distance <= typo.len().div_ceil(3)).min().map(|(_, name)| name)
}

/// `a`, `a or b`, `a, b or c`; a long list is cut short.
pub fn or_list<T: AsRef<str>>(items: &[T]) -> String {
    const SHOWN: usize = 8;
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some(_) if items.len() > SHOWN + 1 => {
            format!("{} or {} more", items[..SHOWN].join(", "), items.len() - SHOWN)
        }
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

/// `; did you mean ..?`, or else `; otherwise`.
pub fn advice<'a>(typo: &str, names: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    match nearest(typo, names) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => format!("; {otherwise}"),
    }
}
