//! Finds the last run in which a job passed.

use std::collections::HashSet;

use cilog_core::Outcome;

use crate::error::{Error, Kind, Result, unless};
use crate::services::{History, RemoteJob, Run, Service, Tries, Wanted};

/// A job can pass in a run that fails, so this many runs are opened, whatever their outcome. Each costs a request.
const RUNS_OPENED: usize = 10;
/// So many of the newest runs are listed, to find those before an old one.
const RUNS_LISTED: usize = 500;

pub(crate) fn last_passes(service: &dyn Service, red_jobs: &[RemoteJob]) -> Result<Vec<RemoteJob>> {
    const ADVICE: &str = "name the log that passed too, as in `cilog diff GREEN RED`";
    let history = service.history().ok_or_else(|| {
        Error::other(format!("cilog finds earlier runs on GitHub, GitLab and Jenkins; {ADVICE}"))
    })?;
    let mut passes = Vec::new();
    for of_run in red_jobs.chunk_by(|one, other| one.run.folder == other.run.folder) {
        let red = &of_run[0].run;
        let mut search = Search {
            history,
            red,
            missing: of_run.iter().collect(),
            opened: HashSet::from([red.folder.clone()]),
            passes: &mut passes,
        };
        search.on_branch(red.branch.as_deref())?;
        if !search.missing.is_empty()
            && let Some(default) =
                history.default_branch()?.filter(|default| Some(default) != red.branch.as_ref())
        {
            search.on_branch(Some(&default))?;
        }
    }
    if passes.is_empty() {
        return Err(Error::other(format!(
            "no passing run was found, on this branch or on the default branch; {ADVICE}"
        )));
    }
    Ok(passes)
}

struct Search<'s> {
    history: &'s dyn History,
    red: &'s Run,
    /// The red jobs that have no pass yet.
    missing: Vec<&'s RemoteJob>,
    opened: HashSet<Vec<String>>,
    passes: &'s mut Vec<RemoteJob>,
}

impl Search<'_> {
    fn on_branch(&mut self, branch: Option<&str>) -> Result<()> {
        for only_passed in [false, true] {
            if self.missing.is_empty() {
                break;
            }
            let runs = self.candidates(&Wanted { branch, like: Some(self.red), only_passed });
            for run in unless(&[Kind::NotFound], runs)?.unwrap_or_default() {
                if !self.missing.is_empty() && self.opened.insert(run.folder.clone()) {
                    self.open(&run)?;
                }
            }
        }
        Ok(())
    }

    /// The latest runs before the red one, or if there are none, the first after it.
    fn candidates(&self, wanted: &Wanted<'_>) -> Result<Vec<Run>> {
        let (mut earlier, mut later) = (Vec::new(), Vec::new());
        for run in self.history.runs(wanted)?.take(RUNS_LISTED) {
            let run = run?;
            let is_earlier = match (run.created, self.red.created) {
                (Some(time), Some(red_time)) if time != red_time => time < red_time,
                _ => run.number < self.red.number,
            };
            if run.may_have_passes {
                if is_earlier { &mut earlier } else { &mut later }.push(run);
            }
            if earlier.len() == RUNS_OPENED {
                break;
            }
        }
        let is_last_chance = earlier.is_empty() && wanted.only_passed;
        Ok(if is_last_chance {
            later.into_iter().rev().take(RUNS_OPENED).collect()
        } else {
            earlier
        })
    }

    fn open(&mut self, run: &Run) -> Result<()> {
        for job in self.history.jobs_of(run, Tries::Latest)? {
            let is_same_job =
                |red: &&RemoteJob| self.history.has_one_job_a_run() || red.name() == job.name();
            if job.outcome() == Outcome::Success
                && let Some(index) = self.missing.iter().position(is_same_job)
            {
                self.missing.remove(index);
                self.passes.push(job);
            }
        }
        Ok(())
    }
}
