//! `cilog trace`

use std::io::{self, Write};

use cilog_core::Summary;

use crate::args::TraceFormat;
use crate::console::Console;
use crate::output::trace::{Timed, chrome, otlp};

/// Prints jobs as they come.
pub(super) struct Tracer {
    to: TraceFormat,
    traced: usize,
}

impl Tracer {
    pub(super) fn new(to: TraceFormat) -> Self {
        Self { to, traced: 0 }
    }

    pub(super) fn add(&mut self, job: &Summary, console: &mut Console) -> io::Result<()> {
        let Some(timed) = Timed::of(job) else {
            let lacks = if job.seconds.is_some() { "times of day but no date" } else { "no times" };
            console.note(format!(
                "{}: this log has {lacks}, so it gives no trace; `cilog summary` lists its steps",
                job.source
            ));
            return Ok(());
        };
        if timed.untimed_steps() > 0 {
            console.note(format!(
                "{}: the trace leaves out the steps that have no times: {}",
                job.source,
                timed.untimed_steps()
            ));
        }
        self.traced += 1;
        console.write(|out| match self.to {
            TraceFormat::Chrome => {
                out.write_all(if self.traced == 1 { chrome::OPENING } else { ",\n" }.as_bytes())?;
                chrome::events(&timed, self.traced, out)
            }
            TraceFormat::Otlp => otlp::line(&timed, out),
        })
    }

    pub(super) fn finish(self, console: &mut Console) -> io::Result<()> {
        match self.to {
            TraceFormat::Chrome if self.traced > 0 => console.print(chrome::CLOSING),
            // Whatever reads the file next gets a trace, if an empty one.
            TraceFormat::Chrome => console.print([chrome::OPENING, chrome::CLOSING].concat()),
            TraceFormat::Otlp => Ok(()),
        }
    }
}
