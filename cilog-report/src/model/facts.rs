//! The few facts that a first screen has, in words.

use cilog_core::{Fact, Outcome, Summary};

use super::Labelled;
use crate::builds::Build;
use crate::wording::duration;

const MOST_ITEMS: usize = 8;
/// As much of a hash as tells commits apart.
const SHORT_HASH: usize = 12;

pub(super) fn first_screen(Build { job, files, .. }: &Build) -> Vec<Labelled> {
    let number = |key| job.fact(key)?.parse::<f64>().ok();
    let mut facts = Vec::new();
    let mut add = |label, text: Option<String>| {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            facts.push((label, text));
        }
    };
    add("Commit", commit(job));
    let image = joined(&[job.fact("image"), job.fact("image_version")], " ");
    add("Machine", joined(&[job.fact("machine"), job.fact("pool"), image.as_deref()], ", "));
    add("Built", items(job, "packages").or(items(job, "rpms")).map(listed));
    if let Some(triggers @ [_, _, ..]) = items(job, "triggers") {
        let label = if job.outcome == Outcome::Failure { "Suspect commits" } else { "Triggers" };
        add(
            label,
            Some(listed(&triggers.iter().map(|trigger| short_hash(trigger)).collect::<Vec<_>>())),
        );
    }
    add("Fetched", number("bytes_fetched").map(bytes));
    if !job.outcome.is_failed() {
        add("Caches missed", items(job, "caches_missed").map(listed));
    }
    add("Uploaded", items(job, "artifacts").map(listed));
    add("Queued", number("queue_seconds").filter(|seconds| *seconds >= 1.0).map(duration));
    add("Attempts", number("attempts").filter(|count| *count > 1.0).map(|count| count.to_string()));
    add("Page", job.fact("url").filter(|_| job.source.contains("://")).map(str::to_owned));
    add("Read from", Some(files.join(", ")));
    facts
}

fn commit(job: &Summary) -> Option<String> {
    let commit = job.fact("commit")?;
    Some(match joined(&[job.fact("ref"), job.fact("repository")], " of ") {
        Some(source) => format!("{commit} ({source})"),
        None => commit.to_owned(),
    })
}

fn joined(parts: &[Option<&str>], between: &str) -> Option<String> {
    let text = parts.iter().copied().flatten().collect::<Vec<_>>().join(between);
    (!text.is_empty()).then_some(text)
}

fn items<'j>(job: &'j Summary, key: &str) -> Option<&'j [String]> {
    match job.facts.get(key)? {
        Fact::List(items) => Some(items),
        Fact::Text(_) => None,
    }
}

fn listed(items: &[String]) -> String {
    let mut text = items[..items.len().min(MOST_ITEMS)].join(", ");
    if items.len() > MOST_ITEMS {
        text += &format!(", and {} more", items.len() - MOST_ITEMS);
    }
    text
}

fn short_hash(item: &str) -> String {
    let is_hash = item.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_hash { item[..item.len().min(SHORT_HASH)].to_owned() } else { item.to_owned() }
}

fn bytes(count: f64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|(size, _)| count >= *size) {
        Some((size, unit)) => format!("{:.1} {unit}", count / size),
        None => format!("{count} bytes"),
    }
}
