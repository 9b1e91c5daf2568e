//! Comments that were meant to say something to cilog, and are only nearly right.

use crate::sentences::read_sentence;
use crate::source::COMMON_NAME;
use crate::vocabulary::{check_capture, check_meaning, verbs};
use crate::{Error, Grammar, LINE_RULES, Side, nearest};

impl Grammar {
    /// The comments that would be directives, word for word, if they had their colons.
    pub(crate) fn colonless_directives(&self) -> Vec<Error> {
        let (mut errors, mut offset) = (Vec::new(), 0);
        for line in self.source.text().split_inclusive('\n') {
            let comment = line
                .trim()
                .strip_prefix("//")
                .map(|comment| comment.trim_start_matches('/').trim());
            if let Some((key, value)) = comment.and_then(|comment| comment.split_once(' '))
                && let Some(slashes) = self.slashes_of_directive(key, value.trim())
            {
                let message = format!(
                    "this lacks its colon, and so is a plain comment; write `{slashes} {key}: {}`",
                    value.trim()
                );
                errors.push(Error::at(&self.source.place(offset), message));
            }
            offset += line.len();
        }
        errors.retain(|error| !self.allows(error.place.as_ref()));
        errors
    }

    /// `None` unless `key: value` is a directive.
    fn slashes_of_directive(&self, key: &str, value: &str) -> Option<&'static str> {
        let words: Vec<&str> = value.split_whitespace().collect();
        let sides = [Side::Format, Side::Tool];
        let is_of_rule = match key {
            "means" | "finally" => {
                read_sentence(value).is_ok() || check_meaning(Side::Tool, &words).is_ok()
            }
            "as" => sides.into_iter().any(|side| check_capture(side, &words).is_ok()),
            _ => false,
        };
        let names_rule = || {
            self.side().is_some()
                && LINE_RULES.iter().any(|(known, _)| *known == key)
                && self.find(value).is_some()
        };
        if is_of_rule { Some("///") } else { names_rule().then_some("//") }
    }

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
