//! The words of each meaning.

use crate::Meaning::{self, *};
use crate::Side::{self, Format, Tool};
use crate::{Category, FolderChange, Outcome, TestFlags, TestVerdict, Weight};

/// One form of a `/// means:` line.
#[derive(Debug)]
pub struct Phrase {
    /// Who can say it.
    pub side: Side,
    /// A word in capitals stands for one of its [`choices`](Self::choices).
    pub pattern: &'static str,
    /// The name of the capture that it cannot do without.
    pub needs: Option<&'static str>,
    /// Is given the words that stand for the capitals.
    read: Read,
}

type Read = fn(&[&'static str]) -> Option<Meaning>;

const fn phrase(side: Side, pattern: &'static str, read: Read) -> Phrase {
    Phrase { side, pattern, needs: None, read }
}

/// Every meaning that a grammar can give a rule.
pub const PHRASES: &[Phrase] = &[
    phrase(Format, "output", |_| Some(Output)),
    phrase(Format, "error", |_| Some(Error)),
    phrase(Format, "reason", |_| Some(Reason)),
    phrase(Format, "exit", |_| Some(Exit)),
    phrase(Format, "step start", |_| Some(StepStart)).needing("name"),
    phrase(Format, "step end", |_| Some(StepEnd)),
    phrase(Format, "step OUTCOME", |words| outcome(words[0]).map(Step)),
    phrase(Format, "outcome OUTCOME", |words| outcome(words[0]).map(Meaning::Outcome)),
    phrase(Format, "job", |_| Some(Job)),
    phrase(Format, "fact KEY", |words| Some(Fact(words[0]))),
    phrase(Tool, "problem WEIGHT", problem),
    phrase(Tool, "problem WEIGHT CATEGORY", problem),
    phrase(Tool, "outcome FAILURE", |words| outcome(words[0]).map(Meaning::Outcome)),
    phrase(Tool, "retry", |_| Some(Retry)),
    phrase(Tool, "tolerated", |_| Some(Tolerated)),
    phrase(Tool, "success", |_| Some(Success)),
    phrase(Tool, "ignore", |_| Some(Ignore)),
    phrase(Tool, "aside", |_| Some(Aside)),
    phrase(Tool, "wrapper", |_| Some(Wrapper { is_likely: false })),
    phrase(Tool, "wrapper likely", |_| Some(Wrapper { is_likely: true })),
    phrase(Tool, "suggests CATEGORY", |words| category(words[0]).map(Suggests)),
    phrase(Tool, "command CATEGORY", |words| category(words[0]).map(Command)),
    phrase(Tool, "workspace", |_| Some(Workspace)),
    phrase(Tool, "workspace left", |_| Some(WorkspaceLeft)),
    phrase(Tool, "folder", |_| Some(Folder(FolderChange::Enter))).needing("folder"),
    phrase(Tool, "folder end", |_| Some(Folder(FolderChange::Leave))).needing("folder"),
    phrase(Tool, "project", |_| Some(Folder(FolderChange::Project))).needing("folder"),
    phrase(Tool, "secret", |_| Some(Secret)),
    phrase(Tool, "test STATUS", test).needing("test"),
    phrase(Tool, "test STATUS FLAG", test).needing("test"),
    phrase(Tool, "test STATUS FLAG FLAG", test).needing("test"),
    phrase(Tool, "tally", |_| Some(Tally { is_part: false })),
    phrase(Tool, "tally part", |_| Some(Tally { is_part: true })),
    phrase(Tool, "run", |_| Some(Run)),
    phrase(Tool, "suite", |_| Some(Suite)).needing("test"),
    phrase(Tool, "package", |_| Some(Package)).needing("package"),
    phrase(Tool, "package end", |_| Some(PackageEnd)).needing("package"),
];

impl Phrase {
    const fn needing(self, capture: &'static str) -> Self {
        Self { needs: Some(capture), ..self }
    }

    /// The phrase that these words follow.
    pub fn of(words: &[&str]) -> Option<&'static Self> {
        PHRASES.iter().find(|phrase| {
            let mut pattern = phrase.pattern.split(' ');
            let has_all_words = words
                .iter()
                .all(|word| pattern.next().is_some_and(|wanted| Self::allows(wanted, word)));
            has_all_words && pattern.next().is_none()
        })
    }

    /// Whether `word` can stand where a pattern has `wanted`.
    pub fn allows(wanted: &'static str, word: &str) -> bool {
        match wanted {
            "KEY" => true,
            _ if is_placeholder(wanted) => Self::choices(wanted).contains(&word),
            _ => wanted == word,
        }
    }

    /// What can stand for a word of a pattern. There is no list for `KEY`, which any word can stand for.
    pub fn choices(word: &'static str) -> Vec<&'static str> {
        match word {
            "OUTCOME" => names(&Outcome::WORDS),
            "FAILURE" => Outcome::WORDS
                .iter()
                .filter(|(_, outcome)| outcome.is_failed())
                .map(|(name, _)| *name)
                .collect(),
            "WEIGHT" => names(&Weight::WORDS),
            "CATEGORY" => names(&Category::WORDS),
            "STATUS" => names(&TestVerdict::WORDS),
            "FLAG" => TestFlags::WORDS.to_vec(),
            "KEY" => Vec::new(),
            word => vec![word],
        }
    }
}

impl Meaning {
    /// Reads what follows `/// means:`, with one blank between its words.
    pub fn read(text: &'static str) -> Option<Self> {
        let mut words: Vec<&'static str> = text.split(' ').collect();
        let phrase = Phrase::of(&words)?;
        let mut pattern = phrase.pattern.split(' ');
        words.retain(|_| pattern.next().is_some_and(is_placeholder));
        (phrase.read)(&words)
    }
}

fn is_placeholder(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_uppercase())
}

fn names<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|(name, _)| *name).collect()
}

fn named<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|(_, value)| *value)
}

fn outcome(word: &str) -> Option<Outcome> {
    named(&Outcome::WORDS, word)
}

fn category(word: &str) -> Option<Category> {
    named(&Category::WORDS, word)
}

fn problem(words: &[&str]) -> Option<Meaning> {
    Some(Problem(named(&Weight::WORDS, words[0])?, words.get(1).and_then(|word| category(word))))
}

fn test(words: &[&str]) -> Option<Meaning> {
    Some(Test(named(&TestVerdict::WORDS, words[0])?, TestFlags::read(&words[1..])))
}
