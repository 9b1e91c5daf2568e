//! `cilog trace`

use std::io;

use cilog_core::Summary;
use cilog_input::{Input, Reader};
use cilog_report::{Trace, Untimed};

use crate::args::TraceFormat;
use crate::console::Console;

pub(super) fn run(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    to: TraceFormat,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let mut trace = match to {
        TraceFormat::Chrome => Trace::chrome(),
        TraceFormat::Otlp => Trace::otlp(),
    };
    let add = console.taking(|job: Summary, console| {
        let (source, has_times) = (job.source.clone(), job.seconds.is_some());
        if let Some(untimed) = console.write(|out| trace.add(job, out))? {
            console.note(format!("{source}: {}", why(untimed, has_times)));
        }
        Ok(())
    });
    reader.summarize(inputs, add)?;
    console.write(|out| trace.finish(out))
}

fn why(untimed: Untimed, has_times: bool) -> String {
    let lacks = if has_times { "times of day but no date" } else { "no times" };
    match untimed {
        Untimed::Job => {
            format!("this log has {lacks}, so it gives no trace; `cilog summary` lists its steps")
        }
        Untimed::Steps(count) => {
            format!("the trace leaves out the steps that have no times: {count}")
        }
    }
}
