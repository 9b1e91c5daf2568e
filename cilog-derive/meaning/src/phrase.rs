//! The words of each meaning.

use crate::Meaning::{self, *};
use crate::Side::{self, Format, Tool};
use crate::{
    Category, Certainty, FolderChange, Keep, Lasting, Outcome, TestFlags, TestVerdict, Weight,
};

/// One form of a `/// means:` line.
#[derive(Debug)]
pub struct Phrase {
    /// Who can say it.
    pub side: Side,
    /// A word in capitals stands for one of its [`choices`](Self::choices).
    pub pattern: &'static str,
    /// The names of the captures that it reads.
    pub reads: &'static [&'static str],
    /// Whether it cannot do without the first of those, unless it has a text in quotes.
    pub needs_first: bool,
    /// Whether a text in quotes can follow.
    pub takes_text: bool,
    /// Whether `level N` or `of FLAG` can follow.
    pub takes_step: bool,
    /// Is given the words that stand for the capitals.
    read: Reader,
}

type Reader = fn(&[&'static str]) -> Option<Meaning>;

const fn phrase(side: Side, pattern: &'static str, read: Reader) -> Phrase {
    Phrase {
        side,
        pattern,
        reads: &[],
        needs_first: false,
        takes_text: false,
        takes_step: false,
        read,
    }
}

const OF_PROBLEM: &[&str] = &["test", "file", "file_name", "file_line", "column", "code"];
const OF_TEST: &[&str] = &["test", "package", "took", "attempts", "retries"];
const OF_TALLY: &[&str] = &["passed", "failed", "skipped", "flaky", "total"];

/// Every meaning that a grammar can give a rule.
pub const PHRASES: &[Phrase] = &[
    phrase(Format, "output", |_| Some(Output)).with_text(),
    phrase(Format, "output otherwise", |_| Some(OutputOtherwise)).with_text(),
    phrase(Format, "error", |_| Some(Error)).with_text(),
    phrase(Format, "reason", |_| Some(Reason)).with_text(),
    phrase(Format, "exit", |_| Some(Exit)).with_text(),
    phrase(Format, "exit code", |_| Some(ExitCode)).needing(&["exit_code"]).with_text(),
    phrase(Format, "ignore", |_| Some(Ignore)),
    phrase(Format, "step start", |_| Some(StepStart))
        .needing(&["name", "start_time"])
        .with_text()
        .with_step(),
    phrase(Format, "step end", |_| Some(StepEnd))
        .reading(&["name", "exit_code", "took", "end_time"])
        .with_text()
        .with_step(),
    phrase(Format, "step name", |_| Some(StepName)).needing(&["name"]).with_text(),
    phrase(Format, "step time", |_| Some(StepTime)).needing(&["took", "start_time"]).with_step(),
    phrase(Format, "step again", |_| Some(StepAgain)),
    phrase(Format, "step OUTCOME", |words| outcome(words[0]).map(Step))
        .reading(&["exit_code"])
        .with_text()
        .with_step(),
    phrase(Format, "step FAILURE allowed", |words| outcome(words[0]).map(StepAllowed))
        .with_text()
        .with_step(),
    phrase(Format, "outcome OUTCOME", |words| verdict(words, Certainty::Stated))
        .reading(&["exit_code"])
        .with_step(),
    phrase(Format, "outcome OUTCOME inferred", |words| verdict(words, Certainty::Inferred)),
    phrase(Format, "outcome OUTCOME overriding", |words| verdict(words, Certainty::Overriding))
        .with_step(),
    phrase(Format, "passed so far", |_| Some(PassedSoFar)),
    phrase(Format, "tolerated", |_| Some(Tolerated)).with_step(),
    phrase(Format, "retry", |_| Some(Retry)).with_step(),
    phrase(Format, "forgive", |_| Some(Forgive)),
    phrase(Format, "log start", |_| Some(LogStart)),
    phrase(Format, "log end", |_| Some(LogEnd)),
    phrase(Format, "log gap", |_| Some(LogGap)),
    phrase(Format, "job", |_| Some(Job)).with_text().with_step(),
    phrase(Format, "fact KEY", |words| Some(Fact(words[0], Keep::First))).with_text(),
    phrase(Format, "fact KEY last", |words| Some(Fact(words[0], Keep::Last))).with_text(),
    phrase(Format, "fact KEY list", |words| Some(Fact(words[0], Keep::All))).with_text(),
    phrase(Format, "see", |_| Some(See)).with_text(),
    phrase(Format, "date", |_| Some(Date)).with_text(),
    phrase(Format, "set", |_| Some(Set(Lasting::Job))),
    phrase(Format, "set for step", |_| Some(Set(Lasting::Step))),
    phrase(Format, "set for record", |_| Some(Set(Lasting::Record))),
    phrase(Format, "set for next", |_| Some(Set(Lasting::NextRecord))),
    phrase(Format, "clear", |_| Some(Clear)),
    phrase(Format, "only", |_| Some(Only)),
    phrase(Format, "read RULE", |words| Some(Read(words[0]))).with_text(),
    phrase(Format, "hold", |_| Some(Hold)),
    phrase(Format, "confirm", |_| Some(Confirm)),
    phrase(Format, "retract", |_| Some(Retract)),
    phrase(Tool, "problem WEIGHT", problem).reading(OF_PROBLEM),
    phrase(Tool, "problem WEIGHT CATEGORY", problem).reading(OF_PROBLEM),
    phrase(Tool, "outcome FAILURE", |words| verdict(words, Certainty::Inferred)),
    phrase(Tool, "retry", |_| Some(Retry)),
    phrase(Tool, "tolerated", |_| Some(Tolerated)),
    phrase(Tool, "success", |_| Some(Success)),
    phrase(Tool, "next command", |_| Some(NextCommand)),
    phrase(Tool, "ignore", |_| Some(Ignore)),
    phrase(Tool, "aside", |_| Some(Aside)),
    phrase(Tool, "wrapper", |_| Some(Wrapper { is_likely: false })),
    phrase(Tool, "wrapper likely", |_| Some(Wrapper { is_likely: true })),
    phrase(Tool, "suggests CATEGORY", |words| category(words[0]).map(Suggests)),
    phrase(Tool, "command CATEGORY", |words| category(words[0]).map(Command)),
    phrase(Tool, "workspace", |_| Some(Workspace)),
    phrase(Tool, "workspace left", |_| Some(WorkspaceLeft)),
    phrase(Tool, "folder", |_| Some(Folder(FolderChange::Enter))).needing(&["folder"]),
    phrase(Tool, "folder start", |_| Some(Folder(FolderChange::Start))).needing(&["folder"]),
    phrase(Tool, "folder end", |_| Some(Folder(FolderChange::Leave))).needing(&["folder"]),
    phrase(Tool, "project", |_| Some(Folder(FolderChange::Project))).needing(&["folder"]),
    phrase(Tool, "secret", |_| Some(Secret)),
    phrase(Tool, "test STATUS", test).needing(OF_TEST),
    phrase(Tool, "test STATUS FLAG", test).needing(OF_TEST),
    phrase(Tool, "test STATUS FLAG FLAG", test).needing(OF_TEST),
    phrase(Tool, "tally", |_| Some(Tally { is_part: false })).reading(OF_TALLY),
    phrase(Tool, "tally part", |_| Some(Tally { is_part: true })).reading(OF_TALLY),
    phrase(Tool, "run", |_| Some(Run)),
    phrase(Tool, "suite", |_| Some(Suite)).needing(&["test"]),
    phrase(Tool, "package", |_| Some(Package)).needing(&["package"]),
    phrase(Tool, "package end", |_| Some(PackageEnd)).needing(&["package"]),
];

impl Phrase {
    const fn reading(self, reads: &'static [&'static str]) -> Self {
        Self { reads, ..self }
    }

    const fn needing(self, reads: &'static [&'static str]) -> Self {
        Self { reads, needs_first: true, ..self }
    }

    const fn with_text(self) -> Self {
        Self { takes_text: true, ..self }
    }

    const fn with_step(self) -> Self {
        Self { takes_step: true, ..self }
    }

    /// The phrase that these words follow.
    pub fn of(side: Side, words: &[&str]) -> Option<&'static Self> {
        let verb = *words.first()?;
        PHRASES
            .iter()
            .filter(|phrase| phrase.side == side && phrase.pattern.starts_with(verb))
            .find(|phrase| {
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
            "KEY" | "RULE" => true,
            _ if is_placeholder(wanted) => Self::choices(wanted).contains(&word),
            _ => wanted == word,
        }
    }

    /// What can stand for a word of a pattern. There is no list for `KEY` and `RULE`, which any word can stand for.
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
            "KEY" | "RULE" => Vec::new(),
            word => vec![word],
        }
    }
}

impl Meaning {
    /// The meaning of these words.
    pub fn read(side: Side, mut words: Vec<&'static str>) -> Option<Self> {
        let phrase = Phrase::of(side, &words)?;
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

fn verdict(words: &[&str], certainty: Certainty) -> Option<Meaning> {
    Some(Meaning::Outcome(outcome(words[0])?, certainty))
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
