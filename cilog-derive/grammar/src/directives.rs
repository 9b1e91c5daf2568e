//! The comments that say something to cilog: `// key: value` in a grammar's own file, and `/// key: value` above a rule.

use crate::sentences::read_sentence;
use crate::{Error, Expr, Grammar, Place, RuleId, Source, nearest};

/// The keys of a header that name a rule for a part of a line, each with what happens if that rule accepts any line.
pub const LINE_RULES: [(&str, &str); 7] = [
    ("echoes", "so any line would be a command; name a rule for the echo of one"),
    ("drop", "so nothing of a log would be left; name a rule for what is to be taken out"),
    (
        "detect",
        "so this format would claim every log; name a rule for lines that only this system writes",
    ),
    ("part", "so unrelated lines would start jobs; name a rule for the prefix that names the job"),
    ("opens", "so unrelated lines would start jobs; name a rule for the first lines of a log"),
    (
        "closes",
        "so a log that a job prints would end that job; name a rule for the last lines of a log",
    ),
    (
        "starts",
        "so no record would span lines; name the rule of a record's prefix, or remove `starts`",
    ),
];
const FLAGS: [&str; 3] = ["keep_escapes", "needs_marker", "fallback"];
const NAMES: [&str; 3] = ["format", "tool", "system"];

/// Lines with nothing in common. A rule that takes them all takes any log.
const UNRELATED_LINES: [&str; 5] = ["x", "Some words, and more.", "  0 [1] <2>", "#!?", "é\t中"];

/// A comment that is one word, or a word, a colon and a value. It may be prose.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Directive {
    /// The word.
    pub key: String,
    /// What follows the colon.
    pub value: String,
    /// Its line.
    pub place: Place,
}

impl Directive {
    pub(crate) fn read(place: Place, comment: &str) -> Option<Self> {
        let comment = comment.trim_start_matches('/').trim();
        let (key, value) = comment.split_once(':').unwrap_or((comment, ""));
        let key = key.trim_end();
        is_word(key).then(|| Self { key: key.to_owned(), value: value.trim().to_owned(), place })
    }

    pub(crate) fn error(&self, message: String) -> Error {
        Error::at(&self.place, message)
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

impl Source {
    /// The directives among the plain comments of the first file.
    pub(crate) fn header(&self) -> Vec<Directive> {
        let text = self.files().next().map_or("", |(_, text)| text);
        let comments = (1..).zip(text.lines()).filter_map(|(line, text)| {
            let comment =
                text.trim().strip_prefix("//").filter(|it| !it.starts_with(['/', '!']))?;
            Directive::read(Place { file: self.name().to_owned(), line }, comment)
        });
        comments.collect()
    }

    /// Whether it says that it is a format or a tool.
    pub fn is_declared(&self) -> bool {
        self.header()
            .iter()
            .any(|it| ["format", "tool"].contains(&it.key.as_str()) && is_word(&it.value))
    }
}

impl Grammar {
    /// The first `// key: VALUE` or `// flag` of a file that says what it is. In any other, such a comment is prose.
    pub fn header(&self, key: &str) -> Option<&Directive> {
        let find = |key: &str| {
            let fits =
                |value: &str| if FLAGS.contains(&key) { value.is_empty() } else { is_word(value) };
            self.header.iter().find(|it| it.key == key && fits(&it.value))
        };
        find("format").or(find("tool")).and(find(key))
    }

    /// The rule that a key of [`LINE_RULES`] names in the header.
    pub fn header_rule(&self, key: &str) -> Option<RuleId> {
        self.find(&self.header(key)?.value)
    }

    /// Why `rule` cannot serve for this key of [`LINE_RULES`].
    pub fn line_rule_fault(&self, key: &str, rule: RuleId) -> Option<String> {
        let (_, consequence) = LINE_RULES.iter().find(|(known, _)| *known == key)?;
        let takes_any = UNRELATED_LINES.iter().all(|line| self.run_rule(rule, line).end.is_some());
        takes_any.then(|| format!("rule {} accepts any line, {consequence}", self.cite(rule)))
    }

    /// The bytes that a match of `rule` can begin with, if it takes any text.
    pub fn first_bytes_of(&self, rule: RuleId) -> Vec<u8> {
        let first = self.first_bytes(&Expr::Rule(rule));
        (0..=u8::MAX).filter(|byte| first.contains(*byte)).collect()
    }

    /// `` `finished` (grammars/toy.pest:6)``
    pub fn cite(&self, rule: RuleId) -> String {
        format!("`{}` ({})", self[rule].name, self[rule].place)
    }

    /// `; did you mean ..?` for the rule that `typo` may stand for, or else `; otherwise`.
    pub fn advice(&self, typo: &str, otherwise: &str) -> String {
        crate::advice(typo, self.rules().map(|(_, rule)| rule.name.as_str()), otherwise)
    }

    pub(crate) fn header_errors(&self) -> Vec<Error> {
        if self.side().is_none() {
            return Vec::new();
        }
        let rule_keys = || LINE_RULES.iter().map(|(key, _)| *key);
        let fault = |it: &Directive| match (it.key.as_str(), self.find(&it.value)) {
            ("tool", _) if self.header("format").is_some() && is_word(&it.value) => {
                Some("a file is a format or a tool; move the tool to a file of its own".to_owned())
            }
            ("means" | "as", _)
                if (it.value.split(' ').count() <= 3 && !it.value.is_empty())
                    || read_sentence(&it.value).is_ok() =>
            {
                Some(format!(
                    "above a rule a comment takes three slashes; write `/// {}: {}`",
                    it.key, it.value
                ))
            }
            (key, _) if NAMES.contains(&key) || FLAGS.contains(&key) => None,
            (key, Some(rule)) if rule_keys().any(|known| known == key) => {
                self.line_rule_fault(key, rule)
            }
            (key, None) if rule_keys().any(|known| known == key) && is_word(&it.value) => {
                let advice = self.advice(&it.value, "add that rule, or name another");
                Some(format!("there is no rule `{}` for `{key}`{advice}", it.value))
            }
            (key, Some(_)) => nearest(key, rule_keys()).map(|known| misspelt(key, known)),
            (key, None) if it.value.is_empty() => {
                nearest(key, FLAGS).map(|known| misspelt(key, known))
            }
            _ => None,
        };
        self.header.iter().filter_map(|it| Some(it.error(fault(it)?))).collect()
    }

    /// Why a file that is loaded by itself is neither a format nor a tool.
    pub fn undeclared(&self) -> Error {
        let near = |it: &'_ Directive| nearest(&it.key.to_lowercase(), ["format", "tool"]);
        match self.header.iter().find_map(|it| Some((it, near(it)?))) {
            Some((it, key)) if it.key == key => {
                it.error(format!("a {key}'s name is one word, as in `// {key}: my-name`"))
            }
            Some((it, key)) => it.error(misspelt(&it.key, key)),
            None => Error::at(
                &Place { file: self.source.name().to_owned(), line: 1 },
                "this does not say what it is; add `// format: NAME` or `// tool: NAME`, with two slashes".to_owned(),
            ),
        }
    }
}

pub(crate) fn misspelt(key: &str, known: &str) -> String {
    format!("cilog does not read `{key}`; did you mean `{known}`?")
}
