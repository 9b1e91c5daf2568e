//! Knows which job a run is of: by its repository, workflow and name, and where those do not tell, by what it ran.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cilog_core::Summary;
use serde::Serialize;

use super::runs::Run;
use super::scripts::{self, Group, Script};
use crate::wording::short;

/// A job, as every finding names it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct JobName {
    pub(super) repository: Option<String>,
    pub(super) workflow: Option<String>,
    /// Where no log names it, the command that tells it from the others.
    pub(super) job: Option<String>,
    /// That command, if the job is told apart by what it runs.
    pub(super) known_by: Option<String>,
    /// For people: what tells it from the report's other jobs.
    #[serde(skip)]
    pub(super) title: String,
}

/// What a run states of its job.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Stated {
    repository: Option<String>,
    workflow: Option<String>,
    /// Or else its system.
    name: Result<String, String>,
}

impl Stated {
    fn is_whole(&self) -> bool {
        self.workflow.is_some() && self.name.is_ok()
    }
}

#[derive(Debug, Default)]
pub(super) struct Jobs {
    scripts: Vec<(Stated, Script)>,
    indexes: HashMap<(Stated, u64), u32>,
}

impl Jobs {
    /// Gives the index of the run's script.
    pub(super) fn add(&mut self, job: &Summary) -> u32 {
        let stated = Stated {
            repository: job.fact("repository").map(short),
            workflow: job.fact("workflow").map(short),
            name: job.job.as_deref().map(short).ok_or_else(|| job.system.clone()),
        };
        let script = if stated.is_whole() { Script::default() } else { Script::of(job) };
        let index = *self.indexes.entry((stated.clone(), script.key())).or_insert_with(|| {
            self.scripts.push((stated, script));
            self.scripts.len() as u32 - 1
        });
        self.scripts[index as usize].1.note_run(job);
        index
    }

    /// Gives each run the index of its job among the names.
    pub(super) fn finish(self, runs: &mut [Run]) -> Vec<JobName> {
        let mut names = Vec::new();
        let mut job_of_script = vec![0; self.scripts.len()];
        for (stated, indexes) in self.by_statement() {
            let scripts: Vec<&Script> =
                indexes.iter().map(|index| &self.scripts[*index].1).collect();
            let groups = match stated.is_whole() {
                true => vec![Group { members: (0..scripts.len()).collect(), command: None }],
                false => scripts::group(&scripts, stated.name.is_ok()),
            };
            let is_told_apart = groups.len() > 1 || stated.name.is_err();
            for group in groups {
                for member in group.members {
                    job_of_script[indexes[member]] = names.len() as u32;
                }
                let known_by = group.command.filter(|_| is_told_apart);
                let title = match (&stated.name, &known_by) {
                    (Ok(name), Some(command)) => format!("{name} (runs {command})"),
                    (Err(_), Some(command)) => format!("(runs {command})"),
                    (Ok(name), None) if is_told_apart => format!("{name} (no script in the log)"),
                    (Ok(name), None) => name.clone(),
                    (Err(system), None) => format!("({system}, no name or script in the log)"),
                };
                let Stated { repository, workflow, name } = stated.clone();
                names.push(JobName {
                    repository,
                    workflow,
                    job: name.ok().or(known_by.clone()),
                    known_by,
                    title,
                });
            }
        }
        for run in runs {
            run.job = job_of_script[run.script as usize];
        }
        qualify_titles(&mut names);
        names
    }

    /// A run that failed before its checkout names no repository, and only some logs name their workflow.
    /// Such a run gets the one that the other runs of its job's name agree on.
    fn by_statement(&self) -> BTreeMap<Stated, Vec<usize>> {
        let mut all: Vec<Stated> = self.scripts.iter().map(|(stated, _)| stated.clone()).collect();
        fill_in(
            &mut all,
            |stated| &mut stated.repository,
            |stated| Stated { workflow: None, repository: None, ..stated },
        );
        fill_in(
            &mut all,
            |stated| &mut stated.workflow,
            |stated| Stated { workflow: None, ..stated },
        );
        let mut scripts: BTreeMap<Stated, Vec<usize>> = BTreeMap::new();
        for (index, stated) in all.into_iter().enumerate() {
            scripts.entry(stated).or_default().push(index);
        }
        scripts
    }
}

/// Gives each that lacks a `part` the only one among those that have the same `rest`.
fn fill_in(
    all: &mut [Stated],
    part: fn(&mut Stated) -> &mut Option<String>,
    rest: fn(Stated) -> Stated,
) {
    let mut known: HashMap<Stated, BTreeSet<String>> = HashMap::new();
    for stated in &mut *all {
        known.entry(rest(stated.clone())).or_default().extend(part(stated).clone());
    }
    for stated in all {
        let values = &known[&rest(stated.clone())];
        if values.len() == 1 {
            *part(stated) = values.first().cloned();
        }
    }
}

/// Puts the workflow and the repository before each title, where there are several.
fn qualify_titles(names: &mut [JobName]) {
    let parts: [fn(&JobName) -> &Option<String>; 2] =
        [|name| &name.workflow, |name| &name.repository];
    for part in parts {
        if names.iter().flat_map(part).collect::<BTreeSet<_>>().len() > 1 {
            for name in &mut *names {
                if let Some(outer) = part(name) {
                    name.title = format!("{outer} / {}", name.title);
                }
            }
        }
    }
}
