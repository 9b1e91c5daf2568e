//! Comments that were meant to say something to cilog, and are only nearly right.

use crate::source::COMMON_NAME;
use crate::vocabulary::verbs;
use crate::{Error, Grammar, Side, nearest};

impl Grammar {
    pub(crate) fn misspelt_directives(&self) -> Vec<Error> {
        let (mut warnings, mut offset) = (Vec::new(), 0);
        for line in self.source.text().split_inclusive('\n') {
            if let Some(right) = self.right_form(line.trim()) {
                let (place, written) = (
                    self.source.place(offset),
                    line.trim().split_inclusive(':').next().unwrap_or(line),
                );
                let message =
                    format!("cilog reads `{written}` as a plain comment; write `{right}:`");
                warnings.extend((place.file != COMMON_NAME).then(|| Error::at(&place, message)));
            }
            offset += line.len();
        }
        warnings
    }

    /// How the directive is written that `line` nearly is.
    fn right_form(&self, line: &str) -> Option<String> {
        let comment = line.strip_prefix("//")?.trim_start_matches('/');
        let (slashes, (written, value)) = (line.len() - comment.len(), comment.split_once(':')?);
        let (key, words) =
            (written.trim().to_lowercase(), Vec::from_iter(value.split_whitespace()));
        let key = Some(key).filter(|it| !it.contains(' '))?;
        let is_verb = |word| verbs(Side::Format).chain(verbs(Side::Tool)).any(|verb| verb == word);
        let (right, wanted) =
            match (nearest(&key, ["example", "include", "means", "allow"])?, &words[..]) {
                ("example", [_, ..]) => ("example", 3),
                ("include", [file]) if file.ends_with(".pest") || *file == COMMON_NAME => {
                    ("include", 2)
                }
                ("allow", ["warnings"]) => ("allow", slashes),
                // In a grammar that has meanings these are errors.
                ("means", [verb, rest @ ..])
                    if rest.len() < 3 && is_verb(*verb) && !self.has_meanings() =>
                {
                    ("means", 3)
                }
                _ => return None,
            };
        let is_read =
            written.trim_start() == right && (slashes == wanted || slashes > 3 && wanted == 3);
        (!is_read).then(|| format!("{} {right}", "/".repeat(wanted)))
    }
}
