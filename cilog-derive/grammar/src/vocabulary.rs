//! The words that `/// means:` and `/// as:` can have.

use crate::{Side, advice, or_list};

const IN_A_FORMAT: &[&str] = &[
    "output",
    "error",
    "reason",
    "exit",
    "step start",
    "step end",
    "step OUTCOME",
    "outcome OUTCOME",
    "job",
    "fact KEY",
];
const IN_A_TOOL: &[&str] = &[
    "problem WEIGHT",
    "problem WEIGHT CATEGORY",
    "outcome FAILURE",
    "retry",
    "tolerated",
    "success",
    "ignore",
    "aside",
    "wrapper",
    "wrapper likely",
    "suggests CATEGORY",
    "command CATEGORY",
    "workspace",
    "workspace left",
    "folder",
    "folder end",
    "project",
    "secret",
    "test STATUS",
    "test STATUS MANNER",
    "test STATUS MANNER MANNER",
    "tally",
    "tally part",
    "run",
    "suite",
    "package",
    "package end",
];

const FORMAT_CAPTURES: &[&str] = &["time", "name", "exit_code", "took"];
const TOOL_CAPTURES: &[&str] = &[
    "key",
    "test",
    "file",
    "file_line",
    "column",
    "code",
    "file_name",
    "stream",
    "package",
    "depth",
    "took",
    "attempts",
    "retries",
    "passed",
    "failed",
    "skipped",
    "flaky",
    "total",
    "secret",
    "folder",
];

/// The meanings that cannot do without a capture, by their first words.
const NEEDS: [(&str, &str); 6] = [
    ("step start", "name"),
    ("test ", "test"),
    ("suite", "test"),
    ("package", "package"),
    ("folder", "folder"),
    ("project", "folder"),
];

/// What can stand for a word of a pattern; nothing where any word can.
fn choices(word: &'static str) -> Vec<&'static str> {
    let words = match word {
        "OUTCOME" => "success failure cancelled timeout infra skipped",
        "FAILURE" => "failure cancelled timeout infra",
        "WEIGHT" => "decisive recap likely possible echo warning",
        "CATEGORY" => "test compile lint dependency config network resources timeout infra",
        "STATUS" => "passed failed skipped flaky retried teardown",
        "MANNER" => "short nested distinct counted subtest",
        "KEY" => "",
        word => word,
    };
    words.split_whitespace().collect()
}

impl Side {
    fn patterns(self) -> &'static [&'static str] {
        if self == Self::Format { IN_A_FORMAT } else { IN_A_TOOL }
    }

    pub(crate) fn captures(self) -> &'static [&'static str] {
        if self == Self::Format { FORMAT_CAPTURES } else { TOOL_CAPTURES }
    }

    fn noun(self) -> &'static str {
        if self == Self::Format { "a format" } else { "a tool" }
    }

    pub(crate) fn verbs(self) -> impl Iterator<Item = &'static str> {
        self.patterns().iter().filter_map(|pattern| pattern.split(' ').next())
    }

    /// Says what is wrong with the words of a meaning.
    pub(crate) fn check_meaning(self, words: &[&str]) -> Result<(), String> {
        let other = if self == Self::Format { Self::Tool } else { Self::Format };
        let phrase = words.join(" ");
        follow(self.patterns(), words).map_err(|fault| match follow(other.patterns(), words) {
            Ok(()) if !self.verbs().any(|verb| verb == words[0]) => {
                format!("`{phrase}` is a meaning of {}, and this file is {}; move the rule to a file of its own", other.noun(), self.noun())
            }
            _ => fault,
        })
    }

    /// The same for those of `/// as:`.
    pub(crate) fn check_capture(self, words: &[&str]) -> Result<(), String> {
        let (name, pick) = words.split_first().unwrap_or((&"", &[]));
        if !self.captures().contains(name) {
            let advice = advice(
                name,
                self.captures().iter().copied(),
                &format!("it has {}", listed(self.captures())),
            );
            return Err(format!("{} has no capture `{name}`{advice}", self.noun()));
        }
        match pick {
            [] | ["last" | "all"] => Ok(()),
            _ => Err(format!(
                "`{}` cannot follow a capture's name; write `last`, `all` or nothing",
                pick.join(" ")
            )),
        }
    }
}

/// The capture that a meaning needs.
pub(crate) fn needed_by(meaning: &str) -> Option<&'static str> {
    NEEDS.iter().find(|(start, _)| meaning.starts_with(start)).map(|(_, capture)| *capture)
}

fn follow(patterns: &[&'static str], words: &[&str]) -> Result<(), String> {
    let mut left: Vec<Vec<_>> = patterns.iter().map(|it| it.split(' ').collect()).collect();
    for index in 0..=words.len() {
        if index == words.len() && left.iter().any(|pattern| pattern.len() == index) {
            break;
        }
        left.retain(|pattern| pattern.len() > index);
        let mut allowed: Vec<_> = left.iter().flat_map(|pattern| choices(pattern[index])).collect();
        allowed.dedup();
        if index > 0 && left.len() > 1 && left.iter().all(|it| it[index] == left[0][index]) {
            allowed = choices(left[0][index]);
        }
        let before = if index == 0 { "means:".to_owned() } else { words[..index].join(" ") };
        let Some(word) = words.get(index) else {
            let wanted = if allowed.is_empty() {
                "a key, such as `commit`".to_owned()
            } else {
                listed(&allowed)
            };
            return Err(format!("`{before}` is not whole; add {wanted}"));
        };
        let otherwise = if left.is_empty() {
            "remove it".to_owned()
        } else {
            format!("write {}", listed(&allowed))
        };
        left.retain(|pattern| pattern[index] == "KEY" || choices(pattern[index]).contains(word));
        if left.is_empty() {
            let advice = advice(&word.to_lowercase(), allowed, &otherwise);
            return Err(format!("`{word}` cannot follow `{before}`{advice}"));
        }
    }
    Ok(())
}

fn listed(words: &[&str]) -> String {
    let quoted: Vec<_> = words.iter().map(|word| format!("`{word}`")).collect();
    match quoted.split_last() {
        Some((last, others @ [_, ..])) => or_list(&[others.join(", "), last.clone()]),
        _ => quoted.concat(),
    }
}
