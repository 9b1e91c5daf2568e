//! Joins a command's two streams into one log, line by line, and notes when the lines came.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use cilog_core::{Silence, Summary};

/// The command can be this many reads ahead of the summary, and then has to wait for it.
const CHUNKS_AHEAD: usize = 64;
/// A line that grows past this is handed on as it is, and the other stream may then interrupt it.
const MOST_UNENDED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

#[derive(Clone)]
pub(super) struct Capture(Arc<Mutex<State>>);

struct State {
    chunks: SyncSender<io::Result<Vec<u8>>>,
    /// The last line of each stream, while it has no end.
    unended: [Vec<u8>; 2],
    lines: usize,
    started: (SystemTime, Instant),
    last_line_at: Instant,
    silence: Option<Silence>,
}

pub(super) struct Times {
    started: SystemTime,
    took: Duration,
    silence: Option<Silence>,
    pub(super) ends_in_line_end: bool,
}

impl Capture {
    pub(super) fn new() -> (Self, Receiver<io::Result<Vec<u8>>>) {
        let (chunks, receiver) = sync_channel(CHUNKS_AHEAD);
        let now = Instant::now();
        let state = State {
            chunks,
            unended: Default::default(),
            lines: 0,
            started: (SystemTime::now(), now),
            last_line_at: now,
            silence: None,
        };
        (Self(Arc::new(Mutex::new(state))), receiver)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, stream: Stream, bytes: &[u8]) {
        let mut state = self.state();
        let unended = &mut state.unended[stream as usize];
        let is_too_long = unended.len() > MOST_UNENDED_BYTES;
        let end = memchr::memrchr(b'\n', bytes)
            .map_or(if is_too_long { bytes.len() } else { 0 }, |index| index + 1);
        unended.extend_from_slice(&bytes[..end]);
        let lines = if end > 0 { std::mem::take(unended) } else { Vec::new() };
        unended.extend_from_slice(&bytes[end..]);
        state.send(lines);
    }

    /// Ends the log. What a process that outlives the command still writes is no part of it.
    pub(super) fn end(&self) -> Times {
        let mut state = self.state();
        let unended = std::mem::take(&mut state.unended);
        let ends_in_line_end = unended.iter().all(Vec::is_empty);
        for mut line in unended.into_iter().filter(|line| !line.is_empty()) {
            line.push(b'\n');
            state.send(line);
        }
        state.note_silence();
        _ = state.chunks.send(Ok(Vec::new()));
        Times {
            started: state.started.0,
            took: state.started.1.elapsed(),
            silence: state.silence,
            ends_in_line_end,
        }
    }
}

impl State {
    fn send(&mut self, lines: Vec<u8>) {
        if !lines.is_empty() {
            self.note_silence();
            self.lines += memchr::memchr_iter(b'\n', &lines).count();
            // If the summary has failed, nobody takes the lines, and the command goes on.
            _ = self.chunks.send(Ok(lines));
        }
    }

    fn note_silence(&mut self) {
        let seconds =
            in_milliseconds(std::mem::replace(&mut self.last_line_at, Instant::now()).elapsed());
        if self.lines > 0 && seconds > self.silence.map_or(0.0, |silence| silence.seconds) {
            self.silence = Some(Silence::new(self.lines, seconds));
        }
    }
}

fn in_milliseconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1e3
}

impl Times {
    /// Output that has stamps of its own keeps their times.
    pub(super) fn apply(&self, job: &mut Summary) {
        job.started = job.started.or(self.started.try_into().ok());
        if job.seconds.is_none() {
            (job.seconds, job.longest_silence) = (Some(in_milliseconds(self.took)), self.silence);
        }
    }
}
