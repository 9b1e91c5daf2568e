//! The facts and the installed packages in which two jobs differ.

use std::collections::{BTreeMap, BTreeSet};

use cilog_core::{Fact, OutputLine, Record, Summary, Value};
use serde::Serialize;

/// These come first, and in this order. Any other fact follows them.
const FIRST: [&str; 8] =
    ["commit", "ref", "image", "image_version", "agent_version", "pool", ACTIONS, INSTALLED];
/// These differ between any two runs, or follow from the failure.
const IGNORED: [&str; 11] = [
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

pub(super) fn changes(green: (&Summary, &Packages), red: (&Summary, &Packages)) -> Vec<FactChange> {
    let (green, red) = (values(green), values(red));
    let change = |id: &(String, Option<String>)| {
        let [before, after] = [&green, &red].map(|it| it.get(id).cloned().unwrap_or_default());
        let only = |one: &BTreeSet<String>, other| {
            Some(Vec::from_iter(one.difference(other).cloned()).join(", "))
                .filter(|it| !it.is_empty())
        };
        let change = FactChange {
            key: id.0.clone(),
            name: id.1.clone(),
            green: only(&before, &after),
            red: only(&after, &before),
        };
        // A package that one log lacks may be in a cache, or the job may have stopped before it.
        let is_half = change.green.is_none() || change.red.is_none();
        (before != after && !(is_half && change.key == INSTALLED)).then_some(change)
    };
    let ids: BTreeSet<_> = green.keys().chain(red.keys()).collect();
    let mut changes: Vec<_> = ids.into_iter().filter_map(change).collect();
    changes.sort_by_key(|it| FIRST.iter().position(|key| *key == it.key).unwrap_or(FIRST.len()));
    changes
}

fn values(
    (job, packages): (&Summary, &Packages),
) -> BTreeMap<(String, Option<String>), BTreeSet<String>> {
    let installed = packages
        .iter()
        .map(|(name, versions)| ((INSTALLED.to_owned(), Some(name.clone())), versions.clone()));
    let mut values: BTreeMap<_, _> = installed.collect();
    for (key, fact) in job.facts.iter().filter(|(key, _)| {
        !IGNORED.contains(&key.as_str())
            && (!key.ends_with("_seconds") || *key == "timeout_seconds")
    }) {
        let items = match fact {
            Fact::Text(text) => std::slice::from_ref(text),
            Fact::List(items) => items,
        };
        for item in items {
            let (name, value) = item.split_once('@').filter(|_| key == ACTIONS).unzip();
            let entry = values.entry((key.clone(), name.map(str::to_owned))).or_default();
            entry.insert(value.unwrap_or(item).to_owned());
        }
    }
    values
}
