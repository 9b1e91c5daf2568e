//! `cilog summary`

use std::io;

use super::Formats;
use crate::console::Console;
use crate::input::Log;
use crate::output::person;

pub(super) fn run(
    mut log: Log,
    formats: &Formats<'_>,
    json: bool,
    console: &mut Console,
) -> io::Result<()> {
    let mut summarizer = formats.registry.summarizer_for(formats.of(&log, console));
    let damage = log.read(|chunk| {
        summarizer.push(chunk);
        Ok(())
    })?;
    for mut job in summarizer.finish() {
        job.source.clone_from(&log.source);
        job.complete &= damage.is_none();
        console.print(if json {
            serde_json::to_string(&job)? + "\n"
        } else {
            person::job(&job)
        })?;
        job.overflows.iter().for_each(|it| console.note(format!("{}: {it}", log.source)));
    }
    if let Some(error) = damage {
        console.error(format!("{}: {error}", log.source));
    }
    Ok(())
}
