//! `cilog summary`

use std::io;

use cilog_core::Summary;

use super::choose::{Formats, NOT_UTF8};
use crate::console::Sink;
use crate::input::{Chunk, Log};

pub(super) fn run(log: &mut Log<'_>, formats: &Formats<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    // A download or a pipe that failed would otherwise pass for a job without a verdict.
    if log.head().is_empty() {
        sink.note(log.source, "it is empty")?;
    }
    let mut summarizer = formats.registry.summarizer_for(formats.of(log, sink)?);
    loop {
        match log.next_chunk() {
            Chunk::Bytes(bytes) => summarizer.push(bytes),
            Chunk::Pause => {}
            Chunk::End => break,
        }
        report(summarizer.take_ended(), log, sink)?;
    }
    if summarizer.has_replaced_bytes() {
        sink.note(log.source, NOT_UTF8)?;
    }
    let mut jobs = summarizer.finish();
    if log.is_refused() {
        jobs.pop();
    } else if let Some(last) = jobs.last_mut() {
        last.complete &= !log.has_ended_early();
    }
    report(jobs, log, sink)
}

fn report(jobs: Vec<Summary>, log: &Log<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    for mut job in jobs {
        log.source.clone_into(&mut job.source);
        log.names.inspect(|names| names.apply(&mut job));
        job.overflows.iter().try_for_each(|overflow| sink.note(log.source, overflow))?;
        sink.job(job)?;
    }
    Ok(())
}
