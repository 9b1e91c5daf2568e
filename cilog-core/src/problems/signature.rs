//! Hashes of a problem: one for its repeats within a job, and one for the same failure in any run.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::fast::FixedState;

use crate::event::Finding;
use crate::model::{Problem, Step, Weight};
use crate::tokens::{TokenKind, tokenize, without_counts};

/// A line that has no other words than these says nothing of its own.
const EMPTY_WORDS: &str = "a an the some one or more of in with has have had was were is are there for to by at and not did due \
    error errors fail failed failure failures failing fatal test tests testing build builds command job step task script \
    process run exit exited exiting code status returned result finished completed done aborted aborting killed \
    see above below log logs details occurred found total passed ok non zero stop terminated problem problems";

/// FNV-1a, which is the same on every platform.
struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// Adds the tokens that are of this kind, or steadier.
    fn add_tokens(&mut self, text: &str, up_to: TokenKind) {
        tokenize(text, |token| {
            if token.kind <= up_to {
                self.add(token.text.as_bytes());
            }
        });
        self.add(b"\n");
    }
}

/// Within one job, errors in two folders or on two lines are two problems.
pub(super) fn identity(finding: &Finding, key_line: &str) -> u64 {
    // A build can print a million warnings, and no summary lists them. So only an equal line is a repeat of one.
    if finding.weight == Weight::Warning {
        return FixedState::default().hash_one((&finding.test, key_line));
    }
    let mut hash = Hash::new();
    hash.add(finding.test.as_deref().unwrap_or_default().as_bytes());
    hash.add(&finding.file_line.unwrap_or(0).to_le_bytes());
    hash.add_tokens(finding.file.as_deref().unwrap_or_default(), TokenKind::Detail);
    hash.add_tokens(key_line, TokenKind::Detail);
    hash.0
}

/// The same error in two streams is two problems.
pub(super) fn in_stream(identity: u64, stream: Option<&str>) -> u64 {
    stream.map_or(identity, |stream| FixedState::default().hash_one((identity, stream)))
}

/// A key line that says nothing is hashed with the lines that explain it, or else with its step's name.
pub(crate) fn sign(problem: &Problem, steps: &[Step]) -> String {
    let file_name = problem.file.as_deref().and_then(|file| file.rsplit(['/', '\\']).next());
    let key_line = without_counts(&problem.text);
    let mut texts =
        vec![problem.test.as_deref().unwrap_or_default(), file_name.unwrap_or_default(), &key_line];
    let is_echo = problem.weight == Some(Weight::Echo);
    if problem.test.is_none()
        && problem.file.is_none()
        && (is_echo || !says_something(&problem.text))
    {
        let explaining = explaining_lines(problem);
        if is_echo || explaining.is_empty() {
            texts.extend(Step::around(problem.line, steps).map(|step| step.name.as_str()));
        }
        texts.extend(explaining);
    }
    let mut hash = Hash::new();
    for text in texts {
        hash.add_tokens(text, TokenKind::Number);
    }
    format!("{:016x}", hash.0)
}

/// Two lines before the key line, or after one that opens a list, as `Errors:` does.
fn explaining_lines(problem: &Problem) -> Vec<&str> {
    let key_index = problem.line.saturating_sub(problem.first_line).min(problem.excerpt.len());
    let (before, from_key) = problem.excerpt.split_at(key_index);
    let list =
        if problem.text.ends_with(':') { from_key.get(1..).unwrap_or_default() } else { &[] };
    list.iter()
        .chain(before.iter().rev())
        .map(String::as_str)
        .filter(|line| says_something(line))
        .take(2)
        .collect()
}

fn says_something(line: &str) -> bool {
    static EMPTY: LazyLock<BTreeSet<&str>> = LazyLock::new(|| EMPTY_WORDS.split(' ').collect());
    let mut words =
        line.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2);
    words.any(|word| !EMPTY.contains(word.to_ascii_lowercase().as_str()))
}
