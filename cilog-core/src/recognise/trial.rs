//! Shows `cilog try` each line of a job's output as a tool would be given it.

use std::sync::Arc;

use super::streams::Streams;
use crate::event::Events;
use crate::output::Block;
use crate::tools::Tools;

/// A line of a job's output, without the prefixes of wrappers.
#[derive(Debug, Clone, Copy)]
pub struct TriedLine<'t> {
    /// Its number in the log.
    pub number: usize,
    /// The line and those that follow it in its stream.
    pub text: &'t str,
    /// A bit for each of the tool's entries that the search would have tried here.
    pub entries: u64,
}

/// The name of a tool in the registry, and what is called with each line.
pub type LineWatcher = (&'static str, Arc<dyn Fn(TriedLine<'_>) + Send + Sync>);

pub(crate) fn try_each_line(block: &Block, tools: &Tools, (name, watcher): &LineWatcher) -> Events {
    let tools_alone = tools.alone(name);
    let clues = tools_alone.search().clues_within_lines(block);
    let mut streams = Streams::new(block, &tools_alone, &clues);
    for run in block.runs() {
        streams.unwrap(run.clone());
        for line in
            run.filter(|line| block.own.contains(line) && block.lines[*line].is_from_program())
        {
            let position = streams.innermost(line);
            watcher(TriedLine {
                number: block.lines[line].number,
                text: streams.get(position.stream).text_from(position.row as usize),
                entries: streams.row(position).candidates.rules,
            });
        }
    }
    Events::default()
}
