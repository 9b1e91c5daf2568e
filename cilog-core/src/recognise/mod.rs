//! Finds what the tools recognise in a block of a job's output.
//!
//! [`recognise`] is a pure function, so any thread can run it on any block. For each run of lines:
//!
//! 1. [`streams`] takes off what wrappers such as BuildKit have put before the lines.
//! 2. [`diagnostics`] tries each tool on the lines that have its clues.
//! 3. [`events`] turns those diagnostics, and the CI system's own marks, into events.

mod diagnostics;
mod events;
mod guesses;
mod long_lines;
mod notes;
mod shared_prefix;
mod streams;
mod trial;

use self::diagnostics::Diagnostics;
use self::events::EventWriter;
use self::streams::Streams;
pub(crate) use self::streams::stream_id;
pub(crate) use self::trial::try_each_line;
pub use self::trial::{LineWatcher, TriedLine};
use crate::event::Events;
use crate::output::Block;
use crate::tools::Tools;

pub(crate) fn recognise(block: &Block, tools: &Tools) -> Events {
    let clues = tools.search().clues_within_lines(block);
    let mut streams = Streams::new(block, tools, &clues);
    let mut diagnostics = Diagnostics::new(block, tools);
    let mut writer = EventWriter::new(block, tools);
    for run in block.runs() {
        if run.start >= block.own.end {
            break;
        }
        streams.unwrap(run.clone());
        diagnostics.find(run.clone(), &mut streams);
        writer.write_run(run, &streams, &mut diagnostics);
    }
    writer.finish(diagnostics.statements.texts)
}
