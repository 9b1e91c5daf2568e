//! Tells jobs apart by the commands that they run.
//!
//! Two things make that harder than comparing lists. A run that fails stops early, so it shows only the start of its script.
//! And people edit a job's script, which then is still the same job.

use std::collections::{BTreeSet, HashMap, HashSet};

use cilog_core::{Fact, Outcome, Summary, Timestamp};

use super::runs::commit;
use crate::model::timeline;
use crate::steady::{command_key, hash};
use crate::wording::start_within;

const MOST_COMMANDS: usize = 100;
const COMMAND_BYTES: usize = 80;
/// A script is compared with so many others, which bounds the time where every run has one of its own.
const MOST_COMPARED: usize = 50;
/// An edit leaves at least this share of a script's commands.
const KEPT_BY_AN_EDIT: f64 = 0.75;
/// A command that begins so says little of what its job is for.
const CHORES: [&str; 14] = [
    "echo", "cat", "cd", "ls", "cp", "mv", "rm", "ln", "mkdir", "export", "set", "unset", "if",
    "fi",
];

/// What some runs ran, as far as they got.
#[derive(Debug, Default)]
pub(super) struct Script {
    keys: Vec<u64>,
    texts: Vec<String>,
    /// Whether these are only the names of steps, for want of commands.
    is_of_names: bool,
    has_passed: bool,
    first_run: Option<Timestamp>,
    last_run: Option<Timestamp>,
    commits: BTreeSet<u64>,
}

/// One job.
pub(super) struct Group {
    /// The indexes of its scripts.
    pub(super) members: Vec<usize>,
    /// The command that best tells it from the others.
    pub(super) command: Option<String>,
}

impl Script {
    pub(super) fn of(job: &Summary) -> Self {
        // What follows a failed step only tidies up.
        let last_line = timeline::failed_step(job).map_or(usize::MAX, |step| step.last_line);
        let steps = || job.steps.iter().filter(|step| step.first_line <= last_line);
        let mut texts: Vec<&str> = match job.facts.get("commands") {
            Some(Fact::List(commands)) => commands.iter().map(String::as_str).collect(),
            _ => steps().flat_map(|step| &step.command).flat_map(|script| script.lines()).collect(),
        };
        let is_of_names = texts.is_empty();
        if is_of_names {
            texts = steps().map(|step| step.name.as_str()).collect();
        }
        texts.truncate(MOST_COMMANDS);
        Self {
            keys: texts.iter().map(|text| command_key(text)).collect(),
            texts: texts.iter().map(|text| start_within(text, COMMAND_BYTES).to_owned()).collect(),
            is_of_names,
            ..Self::default()
        }
    }

    pub(super) fn key(&self) -> u64 {
        hash(&self.keys)
    }

    pub(super) fn note_run(&mut self, job: &Summary) {
        self.has_passed |= job.outcome == Outcome::Success;
        self.first_run = self.first_run.into_iter().chain(job.started).min();
        self.last_run = self.last_run.max(job.started);
        self.commits.extend(commit(job).map(hash));
    }

    /// How many of its commands the other has too.
    fn shared_with(&self, other: &Self) -> usize {
        self.keys.iter().filter(|key| other.keys.contains(key)).count()
    }

    fn likeness(&self, other: &Self) -> f64 {
        self.shared_with(other) as f64 / self.keys.len().max(other.keys.len()).max(1) as f64
    }

    /// One job does not run two scripts at one commit. It may skip a step, though, as when its cache is hit.
    fn is_of_other_job(&self, other: &Self) -> bool {
        !self.commits.is_disjoint(&other.commits)
            && self.shared_with(other) < self.keys.len()
            && other.shared_with(self) < other.keys.len()
    }

    /// A project's jobs share their set-up, so being alike is not enough. This one must also have taken the other's place.
    fn is_edit_of(&self, earlier: &Self) -> bool {
        earlier.last_run.is_some()
            && earlier.last_run < self.first_run
            && self.keys.last() == earlier.keys.last()
            && self.likeness(earlier) >= KEPT_BY_AN_EDIT
    }
}

/// The jobs among scripts whose runs state the same. Where they state a name, they are one job until the runs show otherwise.
pub(super) fn group(scripts: &[&Script], has_name: bool) -> Vec<Group> {
    // Where other runs show commands, one that shows none has not reached its script.
    let has_commands = scripts.iter().any(|script| !script.is_of_names);
    let keys = |index: usize| {
        if has_commands && scripts[index].is_of_names { &[][..] } else { &scripts[index].keys[..] }
    };
    let starts: HashSet<u64> =
        (0..scripts.len()).flat_map(|index| start_hashes(keys(index))).collect();
    let is_cut_short = |index: &usize| {
        keys(*index).is_empty()
            || (!scripts[*index].has_passed && starts.contains(&whole_hash(keys(*index))))
    };
    let (cut_short, mut whole): (Vec<usize>, Vec<usize>) =
        (0..scripts.len()).partition(is_cut_short);
    whole.sort_by_key(|index| (scripts[*index].first_run, &scripts[*index].keys));

    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in whole {
        match best_group(scripts[index], &groups, scripts, has_name) {
            Some(group) => groups[group].push(index),
            None => groups.push(vec![index]),
        }
    }

    // A start that several jobs share could be any of them, so it stays apart.
    let mut owners: HashMap<u64, Option<usize>> = HashMap::new();
    for (group, members) in groups.iter().enumerate() {
        for start in members.iter().flat_map(|index| start_hashes(keys(*index))) {
            owners.entry(start).or_insert(Some(group)).take_if(|owner| *owner != group);
        }
    }
    for index in cut_short {
        let group = *owners.entry(whole_hash(keys(index))).or_default().get_or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(index);
    }

    let longest = |members: &[usize]| {
        members.iter().copied().max_by_key(|index| keys(*index).len()).unwrap_or(0)
    };
    let mut popularity: HashMap<u64, usize> = HashMap::new();
    for key in groups.iter().flat_map(|members| keys(longest(members))) {
        *popularity.entry(*key).or_default() += 1;
    }
    let name = |members: Vec<usize>| {
        let commands = keys(longest(&members)).iter().zip(&scripts[longest(&members)].texts);
        let is_chore = |text: &str| CHORES.contains(&text.split(' ').next().unwrap_or_default());
        let telling = commands.rev().min_by_key(|(key, text)| (popularity[key], is_chore(text)));
        Group { command: telling.map(|(_, text)| text.clone()), members }
    };
    groups.into_iter().map(name).collect()
}

fn best_group(
    script: &Script,
    groups: &[Vec<usize>],
    scripts: &[&Script],
    has_name: bool,
) -> Option<usize> {
    let mut best = None;
    for (group, members) in groups.iter().enumerate().rev().take(MOST_COMPARED) {
        let mut latest_first =
            members.iter().rev().take(MOST_COMPARED).map(|index| scripts[*index]);
        let latest = scripts[members[members.len() - 1]];
        if (has_name || script.is_edit_of(latest))
            && !latest_first.any(|other| script.is_of_other_job(other))
        {
            let likeness = script.likeness(latest);
            if best.is_none_or(|(_, best)| likeness > best) {
                best = Some((group, likeness));
            }
        }
    }
    best.map(|(group, _)| group)
}

/// The hash of each start of a script that is shorter than it, the empty one too.
fn start_hashes(keys: &[u64]) -> impl Iterator<Item = u64> {
    keys.iter().scan(0, |start, key| Some(std::mem::replace(start, hash((*start, key)))))
}

fn whole_hash(keys: &[u64]) -> u64 {
    keys.iter().fold(0, |start, key| hash((start, key)))
}
