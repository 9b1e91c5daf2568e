//! `cilog summary`

use std::io;

use super::choose::Formats;
use crate::console::Sink;
use crate::input::Log;

pub(super) fn run(log: &mut Log<'_>, formats: &Formats<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    let mut summarizer = formats.registry.summarizer_for(formats.of(log, sink)?);
    log.read(|chunk| summarizer.push(chunk));
    let mut jobs = summarizer.finish();
    if let Some(last) = jobs.last_mut() {
        last.complete &= !log.is_damaged();
    }
    for mut job in jobs {
        log.source.clone_into(&mut job.source);
        log.names.inspect(|names| names.apply(&mut job));
        job.overflows.iter().try_for_each(|overflow| sink.note(log.source, overflow))?;
        sink.job(job)?;
    }
    Ok(())
}
