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
        let files = logs.iter().map(|it| file_name(&it.source).to_owned()).collect();
        if logs.iter().filter(|it| !is_plain(it)).count() < 2 {
            return logs
                .into_iter()
                .map(|job| Build { job, explained_in: None, files: Vec::new() })
                .collect();
        }
        logs.retain(|it| !is_plain(it));
        logs.sort_by_key(|it| {
            (it.fact("build_id").is_none(), !it.steps.iter().any(|step| step.seconds.is_some()))
        });
        let mut job = logs.remove(0);
        for (key, fact) in logs.iter().flat_map(|it| &it.facts) {
            job.facts.entry(key.clone()).or_insert_with(|| fact.clone());
        }
        let explains = |log: &Summary| {
            log.causes.first().is_some_and(|it| it.basis() != Some(Basis::ExitLine))
        };
        let is_unexplained = job.outcome.is_failed() && !explains(&job);
        let explained_in = logs.into_iter().find(|it| is_unexplained && explains(it)).map(Box::new);
        if let Some(log) = &explained_in {
            (job.causes, job.problems, job.tests) =
                (log.causes.clone(), log.problems.clone(), log.tests.clone());
            job.see.clear();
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

/// A log that does not name its build has to lie beside the other, and be called as its format calls it: `root.log` for `mock-root`.
fn may_share_a_build(one: &Summary, other: &Summary) -> bool {
    let [a, b] = [one, other].map(|it| Path::new(&it.source).parent().unwrap_or(Path::new("")));
    let are_near = a.starts_with(b) || b.starts_with(a);
    let is_named = |job: &Summary| {
        let stem = file_name(&job.source).split('.').next();
        job.fact("build_id").is_some() || job.format.rsplit_once('-').map(|it| it.1) == stem
    };
    let differs = |key| one.fact(key).zip(other.fact(key)).map(|(a, b)| a != b);
    let is_same_build = differs("build_id")
        .map_or(are_near && is_named(one) && is_named(other), |differs| !differs);
    match is_plain(one) || is_plain(other) {
        true => are_near,
        false => {
            one.system == other.system
                && one.format != other.format
                && is_same_build
                && differs("chroot") != Some(true)
        }
    }
}
