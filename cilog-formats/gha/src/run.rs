//! The files of a GitHub Actions run, as its zip holds them. Each job is there twice: whole, and a file a step.

use std::collections::{BTreeMap, BTreeSet};

use cilog_core::{Format, JobNames, RunFiles, RunLayout, Timestamp};

use crate::{Gha, Line, Message};

const DIAGNOSTICS: &str = "runner-diagnostic-logs";

impl RunLayout for Gha {
    fn may_take(path: &str) -> bool {
        let mut parts = path.rsplit('/');
        parts.next().is_some_and(|file| is_numbered(file) || file == "system.txt")
            || parts.any(|folder| folder == DIAGNOSTICS)
    }

    fn plan(files: &mut RunFiles<'_>) {
        let paths = files.paths();
        let file = |index: usize| (paths[index], index);
        let mut unplanned: Unplanned<'_> = (0..paths.len()).map(file).collect();
        let is_log = |index: &usize| paths[*index].rsplit('/').next().is_some_and(is_numbered);
        let mut numbered: Vec<_> = (0..paths.len()).filter(is_log).collect();
        numbered.sort_by_key(|index| paths[*index].matches('/').count());

        let mut tried = BTreeSet::new();
        for shallowest in numbered.into_iter().map(file) {
            let folder = parent(shallowest.0);
            if unplanned.contains(&shallowest) && tried.insert(folder) {
                let root = root(folder, &unplanned);
                if root == folder || tried.insert(root) {
                    for taken in plan_run(&within(root, &unplanned), root, files) {
                        unplanned.remove(&file(taken));
                        files.skip(taken);
                    }
                }
            }
        }
    }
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

fn is_numbered(file: &str) -> bool {
    Numbered::parse(file, 0).is_some()
}

#[derive(Default)]
struct Layout<'n> {
    jobs: Vec<Numbered<'n>>,
    steps: BTreeMap<&'n str, Vec<Numbered<'n>>>,
    /// Files that are no part of a run.
    others: BTreeSet<usize>,
}

impl<'n> Layout<'n> {
    fn of(paths: &[&'n str], among: &[usize], root: &str) -> Self {
        let (mut layout, mut about_jobs) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        for &index in among {
            let below = &paths[index][root.len()..];
            let (folder, file) =
                below.split_once('/').map_or((None, below), |(folder, file)| (Some(folder), file));
            match (folder, Numbered::parse(file, index).filter(|_| !file.contains('/'))) {
                (None, Some(job)) => layout.jobs.push(job),
                (Some(job), Some(step)) => layout.steps.entry(job).or_default().push(step),
                (Some(folder), None) if file == "system.txt" => {
                    about_jobs.entry(folder).or_default().push(index)
                }
                (Some(DIAGNOSTICS), None) => {}
                _ => _ = layout.others.insert(index),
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
        for steps in layout.steps.values_mut() {
            steps.sort_by_key(|step| step.number);
        }
        layout
    }
}

/// Sorted by name, so that each run looks at its own folder alone.
type Unplanned<'n> = BTreeSet<(&'n str, usize)>;

/// The files below a folder, in their order.
fn within<'n>(folder: &'n str, unplanned: &Unplanned<'n>) -> Vec<usize> {
    let below = unplanned.range((folder, 0)..).take_while(|(name, _)| name.starts_with(folder));
    let mut indexes: Vec<_> = below.map(|(_, index)| *index).collect();
    indexes.sort_unstable();
    indexes
}

/// Tells the jobs of the run `among` the files below `root`, and gives all the files that are a part of it.
fn plan_run(among: &[usize], root: &str, files: &mut RunFiles<'_>) -> Vec<usize> {
    let paths = files.paths();
    let Layout { jobs, mut steps, others } = Layout::of(paths, among, root);
    let (preparations, jobs): (Vec<_>, Vec<_>) = jobs
        .into_iter()
        .map(|job| (Opening::of(files, job.index), job))
        .partition(|(it, _)| it.is_preparation);
    let has_steps = steps.values().flatten().any(|it| Opening::of(files, it.index).time.is_some());
    if !has_steps && !jobs.iter().chain(&preparations).any(|(opening, _)| opening.time.is_some()) {
        return Vec::new();
    }
    let mut add = |path: &str, parts: &[usize], job: &str, steps: &[Numbered<'_>]| {
        let timed = |step: &Numbered<'_>| {
            Some((step.name.to_owned(), Opening::of(files, step.index).time?))
        };
        let names = JobNames::new(job, steps.iter().filter_map(timed));
        files.job(path, parts, names);
    };
    for (_, job) in &jobs {
        let name = [job.name, unnumbered(job.name)]
            .into_iter()
            .find(|name| steps.contains_key(name))
            .unwrap_or(job.name);
        add(paths[job.index], &[job.index], name, &steps.remove(name).unwrap_or_default());
    }
    // What the service wrote before a job is that job's log only if there is no other.
    let has_log = |name: &str| {
        steps.contains_key(name)
            || jobs.iter().any(|(_, job)| unnumbered(job.name) == unnumbered(name))
    };
    for (_, job) in preparations.iter().filter(|(_, job)| !has_log(job.name)) {
        add(paths[job.index], &[job.index], job.name, &[]);
    }
    for (job, steps) in &steps {
        let parts: Vec<_> = steps.iter().map(|step| step.index).collect();
        add(&format!("{root}{job}"), &parts, job, steps);
    }
    among.iter().copied().filter(|index| !others.contains(index)).collect()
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

/// What the first records of a file tell.
struct Opening {
    time: Option<Timestamp>,
    /// Whether it holds only the service's section about preparing a job.
    is_preparation: bool,
}

impl Opening {
    fn of(files: &mut RunFiles<'_>, index: usize) -> Self {
        let head = files.head(index);
        let text = Gha::clean(&head);
        let lines = || Gha::entries(&text).filter_map(|entry| entry.record);
        let is_closing = |line: Line<'_>| matches!(line.message, Message::SectionFinished { name, .. } if name.starts_with("Prepare job"));
        Self {
            time: lines().next().map(|line| line.time),
            is_preparation: lines().last().is_some_and(is_closing),
        }
    }
}
