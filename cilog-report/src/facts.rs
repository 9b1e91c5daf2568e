//! The few facts that a first screen has, in words.

use cilog_core::{Fact, Outcome, Summary};

use crate::builds::Build;
use crate::wording::duration;

const ITEMS: usize = 8;
/// As much of a hash as tells commits apart.
const SHORT_HASH: usize = 12;

/// Each with its label.
pub(crate) fn first_screen(Build { job, files, .. }: &Build) -> Vec<(&'static str, String)> {
    let number = |key| job.fact(key)?.parse::<f64>().ok();
    let joined = |parts: &[Option<&str>], by| {
        Some(parts.iter().copied().flatten().collect::<Vec<_>>().join(by))
    };
    let source =
        joined(&[job.fact("ref"), job.fact("repository")], " of ").filter(|it| !it.is_empty());
    let commit = job.fact("commit").map(|commit| match &source {
        Some(source) => format!("{commit} ({source})"),
        None => commit.to_owned(),
    });
    let image =
        joined(&[job.fact("image"), job.fact("image_version")], " ").filter(|it| !it.is_empty());
    let machine = joined(&[job.fact("machine"), job.fact("pool"), image.as_deref()], ", ");
    let triggers = if job.outcome == Outcome::Failure { "Suspect commits" } else { "Triggers" };
    let facts = [
        ("Commit", commit),
        ("Machine", machine),
        ("Built", list(job, "packages", usize::MAX).or_else(|| list(job, "rpms", usize::MAX))),
        (triggers, list(job, "triggers", SHORT_HASH).filter(|it| it.contains(','))),
        ("Fetched", number("bytes_fetched").map(bytes)),
        (
            "Caches missed",
            list(job, "caches_missed", usize::MAX).filter(|_| !job.outcome.is_failed()),
        ),
        ("Uploaded", list(job, "artifacts", usize::MAX)),
        ("Queued", number("queue_seconds").filter(|it| *it >= 1.0).map(duration)),
        ("Attempts", number("attempts").filter(|it| *it > 1.0).map(|it| it.to_string())),
        ("Read from", Some(files.join(", "))),
    ];
    facts
        .into_iter()
        .filter_map(|(label, text)| Some((label, text.filter(|it| !it.is_empty())?)))
        .collect()
}

fn list(job: &Summary, key: &str, hash_digits: usize) -> Option<String> {
    let Fact::List(items) = job.facts.get(key)? else { return None };
    let short = |item: &String| match item.bytes().all(|it| it.is_ascii_hexdigit()) {
        true => item[..item.len().min(hash_digits)].to_owned(),
        false => item.clone(),
    };
    let more = (items.len() > ITEMS).then(|| format!("and {} more", items.len() - ITEMS));
    Some(items.iter().take(ITEMS).map(short).chain(more).collect::<Vec<_>>().join(", "))
}

fn bytes(count: f64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|(size, _)| count >= *size) {
        Some((size, unit)) => format!("{:.1} {unit}", count / size),
        None => format!("{count} bytes"),
    }
}
