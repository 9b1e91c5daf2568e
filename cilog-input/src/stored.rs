//! Reads what `cilog summary --json` has written, since logs expire.

use std::collections::HashMap;
use std::io;

use cilog_core::{Block, Format, Plain, Summary};
use serde::de::IgnoredAny;

use crate::event::{Event, Sink};
use crate::input::Input;
use crate::log::{Chunk, Log};
use crate::pool::Pool;
use crate::reader::Reader;

/// No summary is longer, even with a line for each value.
const SUMMARY_BYTES: usize = 64 << 20;

impl Reader<'_> {
    /// As [`Self::summarize`], and a file of stored summaries gives those, masked and with this version's signatures.
    pub fn summarize_or_load(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        mut take: impl FnMut(Event<Summary>) -> io::Result<()>,
    ) -> io::Result<()> {
        let work = |log: &mut Log<'_>, sink: &mut Sink<'_, Summary>, pool: &Pool<'_>| {
            if is_stored(log.head()) {
                self.load(log, sink)
            } else if log.head().is_empty()
                && log.about.service_job.is_none()
                && self.exit_code.is_none()
            {
                sink.note(log.source, "skipped, as it is empty")
            } else {
                self.summarize_log(log, sink, pool)
            }
        };
        let (inputs, progress) = self.find(inputs);
        self.run(inputs, &progress, self.spread_of_summaries(), &work, &mut take)
    }

    fn load(&self, log: &mut Log<'_>, sink: &mut Sink<'_, Summary>) -> io::Result<()> {
        let (source, mut json) = (log.source, String::new());
        let mut lines = self.registry.detect(b"").reader();
        let mut take = |block: Block<'_>, is_last: bool| {
            let mut texts = Vec::new();
            block.for_each(|line| {
                json.push_str(line.text);
                // A summary is a line, or is indented as `jq` prints it.
                let is_whole = line.text.trim_end() == "}"
                    || (line.text.starts_with('{') && line.text.trim_end() != "{");
                texts.extend(
                    (is_whole || json.len() > SUMMARY_BYTES)
                        .then(|| (line.line, std::mem::take(&mut json))),
                );
            });
            if is_last && !json.trim().is_empty() {
                sink.error(source, "it ends in something that is no whole summary")?;
            }
            texts.into_iter().try_for_each(|(line, text)| {
                match serde_json::from_str::<Summary>(&text) {
                    Ok(job) if job.schema == 1 && !self.takes(&job) => Ok(()),
                    Ok(mut job) if job.schema == 1 => {
                        self.registry.sign_again(&mut job);
                        if let Some(watcher) = &self.on_job {
                            watcher(&job);
                        }
                        sink.item(job)
                    }
                    Ok(job) => sink.error(
                        source,
                        format_args!("line {line}: schema {} needs a later cilog", job.schema),
                    ),
                    Err(error) => {
                        sink.error(source, format_args!("line {line} is no summary: {error}"))
                    }
                }
            })
        };
        loop {
            match log.next_chunk() {
                Chunk::Bytes(bytes) => take(lines.push(bytes), false)?,
                Chunk::Pause => {}
                Chunk::End => return take(lines.finish(), true),
            }
        }
    }
}

/// The first summary may be longer than the head, and then its first key has to tell.
fn is_stored(head: &[u8]) -> bool {
    if !head.iter().take(16).any(|byte| *byte == b'{') {
        return false;
    }
    let text = Plain::clean(head);
    let first =
        serde_json::Deserializer::from_str(&text).into_iter::<HashMap<String, IgnoredAny>>().next();
    let has_keys = first
        .and_then(Result::ok)
        .map(|object| ["schema", "outcome", "causes"].iter().all(|key| object.contains_key(*key)));
    has_keys.unwrap_or_else(|| text.trim_start().starts_with(r#"{"schema":1,"source":"#))
}
