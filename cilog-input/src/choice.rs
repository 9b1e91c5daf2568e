//! Reads only some jobs, or one step of each.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cilog_core::Summary;

use crate::event::Sink;
use crate::log::{Chunk, Log};
use crate::reader::Reader;
use crate::spool::Spool;

/// So many names are kept, to tell a user who asks for another.
const MOST_NAMES: usize = 30;
const NAME_CHARS: usize = 60;

/// The jobs that a [`Reader`] gives, and the step that [`Reader::lines`] gives of each. It notes what there is to choose from.
///
/// ```
/// use cilog_input::{Choice, Input, Reader};
///
/// let (registry, choice) = (cilog_core::Registry::new(), Choice::new(Some("lint"), None));
/// Reader::new(&registry).only(&choice).summarize([Input::stream("build.log", &b"baked\n"[..])], |_| Ok(()))?;
/// assert_eq!(choice.missed().unwrap(), "no job's name holds `lint`; there are `build.log`");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Choice {
    job: Option<String>,
    step: Option<String>,
    seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    has_job: bool,
    has_step: bool,
    other_jobs: BTreeSet<String>,
    /// Those of the first job that lacks the step.
    other_steps: Vec<String>,
}

impl Choice {
    /// The jobs whose name holds `job`, in any case. A job without a name goes by its source. `step` is as for [`Summary::find_step`].
    pub fn new(job: Option<&str>, step: Option<&str>) -> Self {
        Self { job: job.map(str::to_owned), step: step.map(str::to_owned), seen: Mutex::default() }
    }

    /// After the reading: a message with the names that there are, if there were jobs and none was chosen.
    pub fn missed(&self) -> Option<String> {
        let seen = self.seen();
        if let Some(job) = &self.job
            && !seen.has_job
            && !seen.other_jobs.is_empty()
        {
            let names = Vec::from_iter(seen.other_jobs.iter().cloned()).join("`, `");
            return Some(format!("no job's name holds `{job}`; there are `{names}`"));
        }
        let step = self.step.as_ref().filter(|_| seen.has_job && !seen.has_step)?;
        Some(match &seen.other_steps[..] {
            [] => format!("no step is named `{step}`: the log has no steps"),
            steps => format!("no step is named `{step}`; there are {}", steps.join(", ")),
        })
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn takes_name(&self, name: &str) -> bool {
        let is_taken =
            self.job.as_ref().is_none_or(|job| name.to_lowercase().contains(&job.to_lowercase()));
        let mut seen = self.seen();
        seen.has_job |= is_taken;
        if !is_taken && seen.other_jobs.len() < MOST_NAMES {
            seen.other_jobs.insert(shortened(name));
        }
        is_taken
    }

    fn takes(&self, job: &Summary) -> bool {
        self.takes_name(job.job.as_ref().unwrap_or(&job.source))
    }

    fn lines_of(&self, job: &Summary) -> Option<RangeInclusive<usize>> {
        if !self.takes(job) {
            return None;
        }
        let Some(name) = &self.step else { return Some(1..=usize::MAX) };
        let (step, mut seen) = (job.find_step(name), self.seen());
        seen.has_step |= step.is_some();
        if seen.other_steps.is_empty() {
            let steps = (1..=MOST_NAMES).zip(&job.steps);
            seen.other_steps = steps
                .map(|(number, step)| format!("{number} `{}`", shortened(&step.name)))
                .collect();
        }
        step.map(|step| step.first_line..=step.last_line)
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// What is chosen of one log.
#[derive(Debug)]
pub(crate) enum Chosen {
    All,
    /// The lines of each chosen job, by its part.
    Parts(BTreeMap<usize, RangeInclusive<usize>>),
}

impl Chosen {
    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self, Self::Parts(parts) if parts.is_empty())
    }

    pub(crate) fn has(&self, part: usize, line: usize) -> bool {
        match self {
            Self::All => true,
            Self::Parts(parts) => parts.get(&part).is_some_and(|lines| lines.contains(&line)),
        }
    }

    /// The first chosen part that is not before this one.
    pub(crate) fn first_from(&self, part: usize) -> usize {
        match self {
            Self::All => part,
            Self::Parts(parts) => parts.range(part..).next().map_or(usize::MAX, |(part, _)| *part),
        }
    }
}

impl Reader<'_> {
    pub(crate) fn takes(&self, job: &Summary) -> bool {
        self.choice.is_none_or(|choice| choice.takes(job))
    }

    /// A job's name and steps are known only at its end. So this reads the log once, and leaves a copy to be read again.
    pub(crate) fn choose<T>(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<Chosen> {
        let Some(choice) = self.choice else { return Ok(Chosen::All) };
        let mut parts = BTreeMap::new();
        let mut add = |jobs: Vec<Summary>| {
            parts.extend(jobs.iter().filter_map(|job| Some((job.part, choice.lines_of(job)?))));
        };
        // The second reading gives the notes.
        let mut summarizer = self.summarizer::<T>(log, &mut Sink(&mut |_| Ok(())))?;
        let copy = Spool::new().and_then(|mut copy| {
            loop {
                match log.next_chunk() {
                    Chunk::Bytes(bytes) => {
                        copy.write(bytes)?;
                        summarizer.push(bytes);
                        add(summarizer.take_ended());
                    }
                    Chunk::Pause => {}
                    Chunk::End => return copy.rewound(),
                }
            }
        });
        match copy {
            Ok(copy) => {
                add(summarizer.finish());
                if !parts.is_empty() {
                    log.read_again_from(copy);
                }
            }
            Err(error) => {
                sink.error(log.source, error)?;
                parts.clear();
            }
        }
        Ok(Chosen::Parts(parts))
    }
}
