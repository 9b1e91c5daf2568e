//! The facts that the worker's messages state.

use cilog_core::{Job, Json};
use serde_json::Value;

use super::Message;

pub(super) fn report(message: &Message<'_>, job: &mut Job<'_>) {
    use Message::*;
    match message {
        Prediction { predicted, .. } => job.fact("predicted_seconds", predicted.as_secs()),
        VmAllocated { vm } => {
            if let Some(machine) = vm.name.or(vm.host) {
                job.replace_fact("machine", machine);
            }
        }
        SettingUpBuilder { host } => job.replace_fact("machine", host),
        BuilderVersion { version } => job.replace_fact("agent_version", version),
        Starting => job.fact("attempts", 1),
        Retrying { retry } => job.replace_fact("attempts", retry.saturating_add(1)),
        StateSent { state } => report_state(state, job),
        RemoteBuild { build_id, chroot, .. } => {
            if let Some(build_id) = build_id {
                job.fact("build_id", build_id);
            }
            if let Some(chroot) = chroot {
                job.fact("chroot", chroot);
            }
        }
        JobStarted { job: build } => {
            job.fact("build_id", build.build_id);
            job.fact("project", format_args!("{}/{}", build.owner, build.project));
            if let Some(commit) = &build.commit {
                job.fact("commit", commit);
            }
        }
        PackageBuilt { package } | PackageFailed { package, .. } => {
            job.name(package);
            job.fact("package", package);
        }
        RpmSigned { path } => job.list_fact("signed", path),
        BuiltPackages { packages } => {
            for package in packages {
                job.list_fact("packages", package.name);
            }
        }
        BuildFinished { build_id, timeout, chroot, .. } => {
            job.fact("build_id", build_id);
            job.fact("chroot", chroot);
            if let Some(timeout) = timeout {
                job.fact("timeout_seconds", timeout.as_secs());
            }
        }
        WorkerFinished { took, .. } => {
            job.fact("stated_seconds", format_args!("{:.3}", took.as_secs_f64()))
        }
        _ => {}
    }
}

/// Each fact's key, and its key in the job's JSON.
const STATE_KEYS: [(&str, &str); 8] = [
    ("build_id", "build_id"),
    ("chroot", "chroot"),
    ("package", "package_name"),
    ("version", "package_version"),
    ("repository", "git_repo"),
    ("commit", "git_hash"),
    ("triggered_by", "submitter"),
    ("timeout_seconds", "timeout"),
];

fn report_state(state: &Json<'_>, job: &mut Job<'_>) {
    job.not_output();
    let Ok(state) = state.decode::<Value>() else { return };
    let field = |key: &str| match &state["builds"][0][key] {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    for (fact, key) in STATE_KEYS {
        if let Some(value) = field(key) {
            job.fact(fact, value);
        }
    }
    if let Some((owner, project)) = field("project_owner").zip(field("project_name")) {
        job.fact("project", format_args!("{owner}/{project}"));
    }
    if let Some((package, chroot)) = field("package_name").zip(field("chroot")) {
        job.name(format_args!("{package} ({chroot})"));
    }
}
