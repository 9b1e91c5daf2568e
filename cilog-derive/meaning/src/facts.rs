//! The facts that have one key in every system. `docs/formats.md` says what each holds.

/// Their keys.
pub const FACT_KEYS: [&str; 24] = [
    "workflow",
    "repository",
    "commit",
    "ref",
    "build_id",
    "url",
    "workspace",
    "machine",
    "pool",
    "image",
    "agent_version",
    "attempts",
    "queue_seconds",
    "timeout_seconds",
    "stated_seconds",
    "bytes_fetched",
    "commands",
    "triggered_by",
    "triggers",
    "artifacts",
    "package",
    "packages",
    "caches_restored",
    "caches_missed",
];

/// Whether a fact of this key is a duration.
pub fn is_seconds(key: &str) -> bool {
    key.ends_with("_seconds")
}
