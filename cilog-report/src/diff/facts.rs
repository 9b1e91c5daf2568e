//! The facts and the installed packages in which two jobs differ.

use std::collections::{BTreeMap, BTreeSet};

use cilog_core::{Fact, OutputLine, Record, Summary, Value};
use serde::Serialize;

/// These come first, and in this order. Any other fact follows them.
const FIRST: [&str; 8] =
    ["commit", "ref", "image", "image_version", "agent_version", "pool", ACTIONS, INSTALLED];
/// These differ between any two runs, or follow from the failure.
const IGNORED: [&str; 13] = [
    "state",
    "commands",
    "build_id",
    "url",
    "invocation",
    "task_group",
    "dependencies",
    "bytes_fetched",
    "artifacts",
    "packages",
    "rpms",
    "signed",
    "triggers",
];
const ACTIONS: &str = "actions";
const INSTALLED: &str = "installed";

/// Each package's versions.
pub(super) type Packages = BTreeMap<String, BTreeSet<String>>;

#[derive(Debug, Serialize)]
pub(super) struct FactChange {
    pub(super) key: String,
    /// The action or the package.
    pub(super) name: Option<String>,
    pub(super) green: Option<String>,
    pub(super) red: Option<String>,
}

#[derive(Record)]
#[cilog(grammar = "installed.pest")]
struct Installed<'a> {
    name: Vec<&'a str>,
    artifact_name: Option<&'a str>,
    version: Vec<&'a str>,
}

pub(super) fn packages(lines: &[OutputLine]) -> Packages {
    let mut packages = Packages::new();
    for found in lines.iter().filter_map(|line| Installed::from_text(&line.text)) {
        for (name, version) in found.name.into_iter().chain(found.artifact_name).zip(found.version)
        {
            packages
                .entry(name.to_owned())
                .or_default()
                .insert(version.trim_end_matches(['.', ':']).to_owned());
        }
    }
    packages
}

/// A fact's key, and the action or the package that it is about.
type Subject = (String, Option<String>);
type Values = BTreeSet<String>;

pub(super) fn changes(green: (&Summary, &Packages), red: (&Summary, &Packages)) -> Vec<FactChange> {
    let (green, red, none) = (values(green), values(red), Values::new());
    let subjects: BTreeSet<&Subject> = green.keys().chain(red.keys()).collect();
    let mut changes = Vec::new();
    for subject in subjects {
        let (before, after) =
            (green.get(subject).unwrap_or(&none), red.get(subject).unwrap_or(&none));
        let (key, name) = subject.clone();
        let change =
            FactChange { key, name, green: only_in(before, after), red: only_in(after, before) };
        // A package that one log lacks may be in a cache, or the job may have stopped before it.
        let is_one_sided_package =
            change.key == INSTALLED && (change.green.is_none() || change.red.is_none());
        if before != after && !is_one_sided_package {
            changes.push(change);
        }
    }
    changes.sort_by_key(|change| {
        FIRST.iter().position(|key| *key == change.key).unwrap_or(FIRST.len())
    });
    changes
}

fn only_in(one: &Values, other: &Values) -> Option<String> {
    let text = one.difference(other).cloned().collect::<Vec<_>>().join(", ");
    (!text.is_empty()).then_some(text)
}

fn values((job, packages): (&Summary, &Packages)) -> BTreeMap<Subject, Values> {
    let mut values = BTreeMap::new();
    for (name, versions) in packages {
        values.insert((INSTALLED.to_owned(), Some(name.clone())), versions.clone());
    }
    for (key, fact) in &job.facts {
        let is_measured = key.ends_with("_seconds") && key != "timeout_seconds";
        if is_measured || IGNORED.contains(&key.as_str()) {
            continue;
        }
        let items = match fact {
            Fact::Text(text) => std::slice::from_ref(text),
            Fact::List(items) => items,
        };
        for item in items {
            let (name, value) = match item.split_once('@') {
                Some((action, version)) if key == ACTIONS => (Some(action.to_owned()), version),
                _ => (None, item.as_str()),
            };
            values.entry((key.clone(), name)).or_default().insert(value.to_owned());
        }
    }
    values
}
