//! The archive reader's door for `cargo fuzz`. Every build checks it, and only that one exports it.

#![allow(dead_code, unreachable_pub)]

use std::path::Path;

use cilog_core::{Registry, Summary};

use crate::console::{Event, Sink};
use crate::input::{self, Chunk, Log};
use crate::progress::Progress;

/// A few packed bytes can hold gigabytes, which take long and show nothing new.
const CHUNKS: usize = 8;

/// The jobs in a file, and the messages about it.
pub fn summarize_file(path: &Path, registry: &Registry) -> (Vec<Summary>, Vec<String>) {
    let (mut jobs, mut messages) = (Vec::new(), Vec::new());
    let mut keep = |event| {
        if let Event::Note(message) | Event::Error(message) = event {
            messages.push(message);
        }
        Ok(())
    };
    for input in input::inputs(&[path.to_owned()]) {
        let read = input.each_log(
            input::Options { encoding: None, max_ratio: input::RATIO },
            &Progress::default(),
            &mut Sink(&mut keep),
            &mut |log, _| {
                jobs.extend(summarize(log, registry));
                Ok(())
            },
        );
        read.expect("only the sink can fail");
    }
    (jobs, messages)
}

fn summarize(log: &mut Log<'_>, registry: &Registry) -> Vec<Summary> {
    let mut summarizer = registry.summarizer();
    for _ in 0..CHUNKS {
        if let Chunk::Bytes(bytes) = log.next_chunk() {
            summarizer.push(bytes);
        }
    }
    let mut jobs = summarizer.finish();
    for job in &mut jobs {
        log.source.clone_into(&mut job.source);
        log.names.inspect(|names| names.apply(job));
    }
    jobs
}
