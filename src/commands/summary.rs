//! `cilog summary`

use std::io;

use cilog_core::Summary;

use super::choose::Formats;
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
    let mut jobs = summarizer.finish();
    if let Some(last) = jobs.last_mut() {
        last.complete &= !log.is_damaged();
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
