//! The files of a GitHub Actions run, as its zip holds them. Each job is there twice: whole, and a file a step.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};

use cilog_core::{Format, Timestamp};
use cilog_formats::gha::{Gha, Line, Message};

use super::step_names::JobNames;

/// Files that can be opened in any order.
pub(super) trait Members {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>>;
}

/// One log to read.
pub(super) struct Planned {
    /// Its name, below the archive or folder.
    pub(super) name: String,
    /// The members that it is made of.
    pub(super) members: Vec<usize>,
    pub(super) names: Option<JobNames>,
}

/// `3_Build.txt`
struct Numbered<'n> {
    number: i64,
    name: &'n str,
    index: usize,
}

impl<'n> Numbered<'n> {
    fn parse(file: &'n str, index: usize) -> Option<Self> {
        let (number, name) = file.strip_suffix(".txt")?.split_once('_')?;
        Some(Self { number: number.parse().ok()?, name, index })
    }
}

pub(super) fn is_numbered(file: &str) -> bool {
    Numbered::parse(file, 0).is_some()
}

/// Whether a member of this name can be read only together with others.
pub(super) fn may_be_in_run(name: &str) -> bool {
    let mut parts = name.rsplit('/');
    parts.next().is_some_and(|file| is_numbered(file) || file == "system.txt")
        || parts.next() == Some("runner-diagnostic-logs")
}

#[derive(Default)]
struct Layout<'n> {
    jobs: Vec<Numbered<'n>>,
    steps: BTreeMap<&'n str, Vec<Numbered<'n>>>,
    /// Members that are no part of a run.
    others: Vec<usize>,
}

impl<'n> Layout<'n> {
    fn of(names: &'n [String], among: &[usize], root: &str) -> Self {
        let (mut layout, mut about_jobs) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        for &index in among {
            let below = &names[index][root.len()..];
            let (folder, file) =
                below.split_once('/').map_or((None, below), |(folder, file)| (Some(folder), file));
            match (folder, Numbered::parse(file, index).filter(|_| !file.contains('/'))) {
                (None, Some(job)) => layout.jobs.push(job),
                (Some(job), Some(step)) => layout.steps.entry(job).or_default().push(step),
                (Some(folder), None) if file == "system.txt" => {
                    about_jobs.entry(folder).or_default().push(index)
                }
                (Some("runner-diagnostic-logs"), None) => {}
                _ => layout.others.push(index),
            }
        }
        // Any folder can hold numbered files. A job's is named like the job's file, or has the step that all jobs have.
        let jobs: BTreeSet<_> =
            layout.jobs.iter().flat_map(|job| [job.name, unnumbered(job.name)]).collect();
        layout.steps.retain(|folder, steps| {
            let is_a_jobs =
                jobs.contains(folder) || steps.iter().any(|step| step.name == "Set up job");
            if !is_a_jobs {
                layout.others.extend(steps.iter().map(|step| step.index));
                layout.others.extend(about_jobs.remove(folder).unwrap_or_default());
            }
            is_a_jobs
        });
        layout.jobs.sort_by_key(|job| (job.number, job.name));
        layout.steps.values_mut().for_each(|steps| steps.sort_by_key(|step| step.number));
        layout
    }
}

/// The logs among some members: each job once if they are a run, and else every file.
pub(super) fn plan(names: &[String], members: &mut dyn Members) -> Vec<Planned> {
    plan_runs(names, members)
        .unwrap_or_else(|| files(names).map(|index| single(names, index)).collect())
}

/// The same, if there is a run among them.
pub(super) fn plan_runs(names: &[String], members: &mut dyn Members) -> Option<Vec<Planned>> {
    let member = |index: usize| (names[index].as_str(), index);
    let mut unplanned: Unplanned<'_> = files(names).map(member).collect();
    let is_log = |index: &usize| names[*index].rsplit('/').next().is_some_and(is_numbered);
    let mut numbered: Vec<_> = files(names).filter(is_log).collect();
    numbered.sort_by_key(|index| names[*index].matches('/').count());

    let mut runs = Vec::new();
    let mut tried = BTreeSet::new();
    for shallowest in numbered.into_iter().map(member) {
        let folder = &shallowest.0[..shallowest.0.rfind('/').map_or(0, |slash| slash + 1)];
        if unplanned.contains(&shallowest) && tried.insert(folder) {
            let root = root(folder, &unplanned);
            if root != folder && !tried.insert(root) {
                continue;
            }
            let among = within(root, &unplanned);
            let Some((jobs, others)) = plan_run(names, &among, root, members) else { continue };
            among.into_iter().for_each(|index| _ = unplanned.remove(&member(index)));
            unplanned.extend(others.into_iter().map(member));
            runs.push(jobs);
        }
    }
    let others = within("", &unplanned).into_iter().map(|index| single(names, index));
    (!runs.is_empty()).then(|| runs.into_iter().flatten().chain(others).collect())
}

/// Sorted by name, so that each run looks at its own folder alone.
type Unplanned<'n> = BTreeSet<(&'n str, usize)>;

/// The members below a folder, in their order.
fn within<'n>(folder: &'n str, unplanned: &Unplanned<'n>) -> Vec<usize> {
    let below = unplanned.range((folder, 0)..).take_while(|(name, _)| name.starts_with(folder));
    let mut indexes: Vec<_> = below.map(|(_, index)| *index).collect();
    indexes.sort_unstable();
    indexes
}

fn files(names: &[String]) -> impl Iterator<Item = usize> {
    (0..names.len()).filter(|index| !names[*index].ends_with('/'))
}

fn single(names: &[String], index: usize) -> Planned {
    Planned { name: names[index].clone(), members: vec![index], names: None }
}

/// The jobs of the run `among` the members below `root`, and those that are no part of it.
fn plan_run(
    names: &[String],
    among: &[usize],
    root: &str,
    members: &mut dyn Members,
) -> Option<(Vec<Planned>, Vec<usize>)> {
    let Layout { jobs, mut steps, others } = Layout::of(names, among, root);

    let mut opening = |index: usize| Opening::of(members, index);
    let (preparations, jobs): (Vec<_>, Vec<_>) = jobs
        .into_iter()
        .map(|job| (opening(job.index), job))
        .partition(|(it, _)| it.is_preparation);
    let has_steps = steps.values().flatten().any(|step| opening(step.index).time.is_some());
    if !has_steps && !jobs.iter().chain(&preparations).any(|(opening, _)| opening.time.is_some()) {
        return None;
    }
    let mut names_of = |job: &str, steps: &[Numbered<'_>]| {
        let steps =
            steps.iter().filter_map(|step| Some((step.name.to_owned(), opening(step.index).time?)));
        Some(JobNames { job: job.to_owned(), steps: steps.collect() })
    };
    let mut planned = Vec::new();
    for (_, job) in &jobs {
        let name = [job.name, unnumbered(job.name)]
            .into_iter()
            .find(|name| steps.contains_key(name))
            .unwrap_or(job.name);
        planned.push(Planned {
            names: names_of(name, &steps.remove(name).unwrap_or_default()),
            ..single(names, job.index)
        });
    }
    // What the service wrote before a job is that job's log only if there is no other.
    let has_log = |name: &str| {
        steps.contains_key(name)
            || jobs.iter().any(|(_, job)| unnumbered(job.name) == unnumbered(name))
    };
    for (_, job) in preparations.iter().filter(|(_, job)| !has_log(job.name)) {
        planned.push(Planned { names: names_of(job.name, &[]), ..single(names, job.index) });
    }
    for (job, steps) in &steps {
        planned.push(Planned {
            name: format!("{root}{job}"),
            members: steps.iter().map(|step| step.index).collect(),
            names: names_of(job, steps),
        });
    }
    Some((planned, others))
}

/// A run that was unpacked and packed again is inside a folder.
fn root<'n>(folder: &'n str, unplanned: &Unplanned<'n>) -> &'n str {
    let mut below = unplanned.range((folder, 0)..).map_while(|(name, _)| name.strip_prefix(folder));
    let holds_steps = below.any(|file| file.ends_with("_Set up job.txt") && !file.contains('/'));
    if holds_steps { parent(folder) } else { folder }
}

fn parent(folder: &str) -> &str {
    &folder[..folder.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)]
}

/// A file name that clashes gets ` (1)`.
fn unnumbered(name: &str) -> &str {
    let split = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    split.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
}

/// What the first records of a member tell.
struct Opening {
    time: Option<Timestamp>,
    /// Whether it holds only the service's section about preparing a job.
    is_preparation: bool,
}

impl Opening {
    fn of(members: &mut dyn Members, index: usize) -> Self {
        let mut head = Vec::new();
        // A member that cannot be read tells nothing here, and is reported if it is read as a log.
        let _ = members.open(index).and_then(|member| member.take(16 << 10).read_to_end(&mut head));
        let text = Gha::clean(&head);
        let lines = || Gha::entries(&text).filter_map(|entry| entry.record);
        let is_closing = |line: Line<'_>| matches!(line.message, Message::SectionFinished { name, .. } if name.starts_with("Prepare job"));
        Self {
            time: lines().next().map(|line| line.time),
            is_preparation: lines().last().is_some_and(is_closing),
        }
    }
}
