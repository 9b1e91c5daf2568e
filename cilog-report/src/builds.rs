//! Joins the logs of one build, as Copr leaves them, into one job: the timeline of one, and the cause of another.

use std::path::Path;

use cilog_core::{Basis, Format, Plain, Summary};

/// A build's folder has fewer logs.
const MOST_LOGS: usize = 32;

/// A job, and the other logs of its build.
#[derive(Debug, Clone)]
pub(crate) struct Build {
    pub(crate) job: Summary,
    /// The log that the job's causes are from, if that is another.
    pub(crate) explained_in: Option<Box<Summary>>,
    /// The names of all its files, if there are several.
    pub(crate) files: Vec<String>,
}

/// Holds jobs back while the next may be of the same build.
#[derive(Debug, Clone, Default)]
pub(crate) struct Builds(Vec<Summary>);

impl Builds {
    pub(crate) fn add(&mut self, mut job: Summary) -> Vec<Build> {
        job.mask_if_stored();
        let joins =
            self.0.len() < MOST_LOGS && self.0.iter().all(|known| may_share_a_build(known, &job));
        let ended = if joins { Vec::new() } else { self.finish() };
        self.0.push(job);
        ended
    }

    pub(crate) fn finish(&mut self) -> Vec<Build> {
        let mut logs = std::mem::take(&mut self.0);
        if logs.iter().filter(|log| !is_plain(log)).count() < 2 {
            return logs
                .into_iter()
                .map(|job| Build { job, explained_in: None, files: Vec::new() })
                .collect();
        }
        let files = logs.iter().map(|log| file_name(&log.source).to_owned()).collect();
        logs.retain(|log| !is_plain(log));
        // The build's own log names it, or at least times its steps.
        let has_times = |log: &Summary| log.steps.iter().any(|step| step.seconds.is_some());
        logs.sort_by_key(|log| (log.fact("build_id").is_none(), !has_times(log)));
        let mut job = logs.remove(0);
        for (key, fact) in logs.iter().flat_map(|log| &log.facts) {
            job.facts.entry(key.clone()).or_insert_with(|| fact.clone());
        }
        let explains = |log: &Summary| {
            log.causes.first().is_some_and(|cause| cause.basis() != Some(Basis::ExitLine))
        };
        let mut explained_in = None;
        if job.outcome.is_failed()
            && !explains(&job)
            && let Some(log) = logs.into_iter().find(explains)
        {
            job.causes.clone_from(&log.causes);
            job.problems.clone_from(&log.problems);
            job.tests.clone_from(&log.tests);
            job.see.clear();
            explained_in = Some(Box::new(log));
        }
        vec![Build { job, explained_in, files }]
    }
}

impl Build {
    /// The log that a cause's lines are in.
    pub(crate) fn cause_log(&self) -> &Summary {
        self.explained_in.as_deref().unwrap_or(&self.job)
    }

    /// That log's name, where the build has several.
    pub(crate) fn cause_file(&self) -> Option<&str> {
        (!self.files.is_empty()).then(|| file_name(&self.cause_log().source))
    }
}

pub(crate) fn file_name(source: &str) -> &str {
    source.rsplit(['/', '\\']).next().unwrap_or(source)
}

fn is_plain(job: &Summary) -> bool {
    job.format == Plain::NAME
}

fn may_share_a_build(one: &Summary, other: &Summary) -> bool {
    let [folder, other_folder] =
        [one, other].map(|log| Path::new(&log.source).parent().unwrap_or(Path::new("")));
    let are_near = folder.starts_with(other_folder) || other_folder.starts_with(folder);
    if is_plain(one) || is_plain(other) {
        return are_near;
    }
    let is_same_build = match (one.fact("build_id"), other.fact("build_id")) {
        (Some(id), Some(other_id)) => id == other_id,
        _ => are_near && is_part_of_a_build(one) && is_part_of_a_build(other),
    };
    let has_other_chroot =
        one.fact("chroot").zip(other.fact("chroot")).is_some_and(|(chroot, other)| chroot != other);
    one.system == other.system && one.format != other.format && is_same_build && !has_other_chroot
}

/// A log that does not name its build has to be called as its format calls it: `root.log` for `mock-root`.
fn is_part_of_a_build(log: &Summary) -> bool {
    let stem = file_name(&log.source).split('.').next();
    log.fact("build_id").is_some() || log.format.rsplit_once('-').map(|(_, name)| name) == stem
}
