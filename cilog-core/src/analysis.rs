//! Joins the stages for one job: lines are cut into blocks, each block is recognised, and its events are folded in order.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::deferred::{Queue, Task};
use crate::event::Events;
use crate::limits::{CAUSES, Limit, Overflows};
use crate::model::{Output, Problem, TestResult, Tests, Unstored, Weight};
use crate::output::{Block, BlockWriter, OTHER_JOB, Role, Transcript};
use crate::problems::{Describer, Found, Problems};
use crate::rank::Cause;
use crate::recognise::{LineWatcher, recognise, try_each_line};
use crate::secrets::{Secrets, TestIds};
use crate::test_runs::{Settled, TestRuns};
use crate::tools::Tools;
use crate::view::BlockView;

/// What a caller wants of each job, beside its summary.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) tools: Arc<Tools>,
    pub(crate) secrets: Secrets,
    pub(crate) wants_results: bool,
    pub(crate) wants_lines: bool,
    /// How much memory a job's lines may take, if they are kept.
    pub(crate) output_bytes: Option<usize>,
    /// How many blocks may wait for other threads. With 0 all work is done at once.
    pub(crate) tasks_ahead: usize,
    /// With this, no tool reads the lines.
    pub(crate) line_watcher: Option<LineWatcher>,
    pub(crate) meaning_watcher: Option<MeaningWatcher>,
}

/// For `cilog try`: a meaning that has taken effect on a line.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Told {
    pub line: usize,
    /// As the grammar has it, with its condition.
    pub meaning: &'static str,
    /// Each capture or text that it has read, its value, and whether that converted.
    pub values: Vec<(&'static str, String, bool)>,
}

/// Is told of each meaning of a format.
#[derive(Clone)]
pub struct MeaningWatcher(pub Arc<dyn Fn(Told) + Send + Sync>);

impl fmt::Debug for MeaningWatcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("MeaningWatcher")
    }
}

/// Up to this many lines of other jobs can come between two lines of one diagnostic.
const LINES_OF_OTHER_JOBS: usize = 50;

impl Settings {
    /// More jobs than blocks may wait, since most jobs are much shorter than a block.
    pub(crate) fn jobs_ahead(&self) -> usize {
        3 * self.tasks_ahead
    }
}

/// The output of a job that is still being read.
#[derive(Clone, Default)]
pub(crate) struct Analysis {
    settings: Settings,
    writer: BlockWriter,
    blocks: Queue<(Block, Events)>,
    /// The work on those blocks that has not been handed to the caller yet.
    pub(crate) tasks: Vec<Task>,
    folds: Folds,
}

impl Analysis {
    pub(crate) fn new(settings: &Settings) -> Self {
        let folds = Folds {
            tests: TestRuns::new(Settled::new(settings.secrets.clone(), settings.wants_results)),
            transcript: settings.output_bytes.map(Transcript::new),
            secrets: settings.secrets.clone(),
            ..Folds::default()
        };
        Self { settings: settings.clone(), folds, ..Self::default() }
    }

    #[inline]
    pub(crate) fn push(&mut self, number: usize, step: u32, role: Role, text: &str) {
        if self.writer.is_full() {
            self.cut_block();
        }
        self.writer.push(number, step, role, text);
    }

    pub(crate) fn push_tentative(&mut self, number: usize, step: u32, text: &str) {
        if self.writer.is_full() {
            self.cut_block();
        }
        self.writer.push_tentative(number, step, text);
    }

    #[inline]
    pub(crate) fn in_stream(&mut self, stream: u32) {
        self.writer.in_stream(stream);
    }

    /// These lines are those of other jobs. An excerpt's lines follow each other, so it shows an ellipsis for each.
    pub(crate) fn pass_over(&mut self, numbers: Range<usize>) {
        if let Some((last, step)) = self.writer.last()
            && last + 1 == numbers.start
            && numbers.len() <= LINES_OF_OTHER_JOBS
        {
            self.in_stream(OTHER_JOB);
            for number in numbers {
                self.push(number, step, Role::Output, "…");
            }
            self.in_stream(0);
        }
    }

    pub(crate) fn drop_tentative(&mut self) {
        self.writer.drop_tentative();
    }

    #[cold]
    fn cut_block(&mut self) {
        let block = self.writer.cut();
        self.start(block);
        // The caller gets tasks only between two chunks. Waiting for them sooner would leave its threads idle.
        self.fold_blocks(2 * self.settings.tasks_ahead);
    }

    /// Folds the blocks that are ready, and waits for more until at most `most_waiting` are left.
    pub(crate) fn fold_blocks(&mut self, most_waiting: usize) {
        while let Some((block, events)) = self.blocks.pop(most_waiting) {
            self.folds.add(&block, events);
        }
    }

    fn start(&mut self, mut block: Block) {
        let (tools, watcher) =
            (Arc::clone(&self.settings.tools), self.settings.line_watcher.clone());
        let task = self.blocks.push(move || {
            block.drop_overdrawn_text();
            let events = match &watcher {
                Some(watcher) => try_each_line(&block, &tools, watcher),
                None => recognise(&block, &tools),
            };
            (block, events)
        });
        if self.settings.tasks_ahead > 0 {
            self.tasks.push(task);
        }
    }

    /// The results that have been settled since the last call.
    pub(crate) fn take_results(&mut self) -> Vec<TestResult> {
        self.folds.tests.settled.take_results()
    }

    /// Reads what is left, and ends the runs.
    pub(crate) fn finish(mut self) -> Folds {
        let last = self.writer.finish();
        self.start(last);
        self.fold_blocks(0);
        self.folds.end_step();
        self.folds
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.folds.fmt(f)
    }
}

/// All that has been folded so far. It is plain data, and shares nothing with another job.
#[derive(Debug, Clone, Default)]
pub(crate) struct Folds {
    pub(crate) problems: Problems,
    pub(crate) tests: TestRuns,
    transcript: Option<Transcript>,
    secrets: Secrets,
    step: u32,
}

/// The parts of a summary that come from a job's output.
pub(crate) struct SummaryParts {
    pub(crate) problems: Vec<Problem>,
    pub(crate) tests: Option<Tests>,
    pub(crate) test_ids: TestIds,
    pub(crate) output: Output,
}

impl Folds {
    fn add(&mut self, block: &Block, events: Events) {
        let secrets = self.secrets.clone();
        let view = BlockView { block, texts: &events.texts, secrets: &secrets };
        for event in events.list {
            let step = block.lines[event.line].step;
            if step != self.step {
                self.end_step();
                self.step = step;
                self.problems.start_step(step);
            }
            let test_id = self.tests.take(&event, view);
            self.problems.take(event, test_id, view);
            self.name_settled_tests();
        }
        if let Some(index) = events.last_message {
            self.problems.end_block(view.number(index));
        }
        self.keep_lines(block);
    }

    fn end_step(&mut self) {
        self.tests.end_all();
        self.name_settled_tests();
    }

    #[inline]
    fn name_settled_tests(&mut self) {
        if !self.tests.settled.failed_tests.is_empty() {
            self.problems.name_tests(std::mem::take(&mut self.tests.settled.failed_tests));
        }
    }

    fn keep_lines(&mut self, block: &Block) {
        let Some(transcript) = &mut self.transcript else { return };
        for index in block.own.clone() {
            let line = block.lines[index];
            transcript.push(line.number, line.step, self.secrets.kept(block.line(index)));
            if transcript.is_full() {
                let lines_of = |is_grave: bool| {
                    let problems = self
                        .problems
                        .all()
                        .filter(|found| (found.weight() <= Weight::Likely) == is_grave);
                    problems.flat_map(|found| [found.line, found.latest_start]).collect()
                };
                transcript.halve(lines_of(true), lines_of(false));
            }
        }
    }

    pub(crate) fn describe_causes(
        &self,
        ranked: &[Cause<'_>],
        describer: &Describer<'_>,
        overflows: &mut Overflows,
    ) -> Vec<Problem> {
        if let Some(line) = ranked.iter().skip(CAUSES).map(|cause| cause.found.line).min() {
            overflows.add(Limit::Causes, line, ranked.len() - CAUSES);
        }
        ranked
            .iter()
            .take(CAUSES)
            .map(|cause| describer.cause(cause.found, cause.basis, &self.problems))
            .collect()
    }

    /// A problem that is one of the `causes` is listed as that is, with the category that it has got there.
    pub(crate) fn finish(
        self,
        causes: &[Problem],
        describer: &Describer<'_>,
        overflows: &mut Overflows,
    ) -> SummaryParts {
        overflows.add_all(self.problems.overflows());
        let (tests, test_ids) = self.tests.settled.finish(overflows);
        let describe = |found: &Found| match causes.iter().find(|cause| found.is_shown_as(cause)) {
            Some(cause) => {
                Problem { repeats: found.repeats.clone(), basis: Unstored(None), ..cause.clone() }
            }
            None => describer.problem(found),
        };
        let problems = self.problems.into_list().iter().map(describe).collect();
        SummaryParts {
            problems,
            tests,
            test_ids,
            output: self.transcript.map(Transcript::finish).unwrap_or_default(),
        }
    }
}
