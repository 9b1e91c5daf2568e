//! Starts the command, passes its output through, and waits for its end.

use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::capture::{Capture, Stream};

const BUFFER_BYTES: usize = 256 << 10;
/// A server that the command has started may keep its streams open. It is waited for this long.
const PATIENCE: Duration = Duration::from_secs(2);
/// When the command ends, no pipe holds more than this of its output.
const PIPE_BYTES: usize = 1 << 20;
const TICK: Duration = Duration::from_millis(1);
/// A pipe that has given nothing for so long is empty.
const IDLE_TICKS: usize = 20;

/// Gives the exit code, as a shell would.
pub(super) fn run(command: &[OsString], capture: &Capture) -> i32 {
    match start(command).and_then(|(child, pipes)| follow(child, pipes, capture)) {
        Ok(code) => code,
        Err(error) => {
            let is_missing = error.kind() == ErrorKind::NotFound;
            let why = if is_missing { "command not found".to_owned() } else { error.to_string() };
            let line =
                format!("cilog: {}: {why}\n", cilog_report::inert(&command[0].to_string_lossy()));
            _ = io::stderr().write_all(line.as_bytes());
            capture.add(Stream::Error, line.as_bytes());
            if is_missing { 127 } else { 126 }
        }
    }
}

/// Where both streams go to one place, they share a pipe, which keeps their order.
fn start(words: &[OsString]) -> io::Result<(Child, Vec<(Stream, PipeReader)>)> {
    let (output, output_end) = io::pipe()?;
    let mut pipes = vec![(Stream::Output, output)];
    let error_end = if Handle::stdout()
        .is_ok_and(|output| Handle::stderr().is_ok_and(|error| error == output))
    {
        output_end.try_clone()?
    } else {
        let (error, error_end) = io::pipe()?;
        pipes.push((Stream::Error, error));
        error_end
    };
    let child =
        Command::new(&words[0]).args(&words[1..]).stdout(output_end).stderr(error_end).spawn()?;
    Ok((child, pipes))
}

fn follow(
    mut child: Child,
    pipes: Vec<(Stream, PipeReader)>,
    capture: &Capture,
) -> io::Result<i32> {
    #[cfg(unix)]
    let ending = super::signals::forward_to(&child);
    let pumps: Vec<_> = pipes
        .into_iter()
        .map(|(stream, pipe)| Pump::start(stream, pipe, capture.clone()))
        .collect();
    let (code, ended_at) = (exit_code(child.wait()?), Instant::now());
    #[cfg(unix)]
    ending.get_or_init(|| (ended_at, code));
    for pump in pumps {
        pump.wait(ended_at);
    }
    Ok(code)
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}

/// A thread that copies one stream.
struct Pump {
    thread: JoinHandle<()>,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    bytes: AtomicUsize,
    is_waiting_for_bytes: AtomicBool,
}

impl Pump {
    fn start(stream: Stream, mut pipe: PipeReader, capture: Capture) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        let thread = thread::spawn(move || {
            let mut buffer = vec![0; BUFFER_BYTES];
            loop {
                shared.is_waiting_for_bytes.store(true, Ordering::Relaxed);
                let read = pipe.read(&mut buffer);
                shared.is_waiting_for_bytes.store(false, Ordering::Relaxed);
                let bytes = match read {
                    Ok(count @ 1..) => &buffer[..count],
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    _ => return,
                };
                let passed = match stream {
                    Stream::Output => pass(bytes, &mut io::stdout()),
                    Stream::Error => pass(bytes, &mut io::stderr()),
                };
                capture.add(stream, bytes);
                shared.bytes.fetch_add(bytes.len(), Ordering::Relaxed);
                // Closing the pipe tells the command that its reader has gone, as it would learn without cilog.
                if passed.is_err_and(|error| error.kind() == ErrorKind::BrokenPipe) {
                    return;
                }
            }
        });
        Self { thread, progress }
    }

    /// Waits for all of the command's own output, however slowly that is taken.
    fn wait(&self, ended_at: Instant) {
        let bytes = || self.progress.bytes.load(Ordering::Relaxed);
        let all_bytes = bytes() + PIPE_BYTES + BUFFER_BYTES;
        let mut idle_ticks = 0;
        while !self.thread.is_finished() {
            let before = bytes();
            thread::sleep(TICK);
            let is_idle =
                bytes() == before && self.progress.is_waiting_for_bytes.load(Ordering::Relaxed);
            idle_ticks = if is_idle { idle_ticks + 1 } else { 0 };
            if ended_at.elapsed() > PATIENCE && (idle_ticks > IDLE_TICKS || bytes() > all_bytes) {
                return;
            }
        }
    }
}

/// Some runners hand out streams that do not block, and that refuse a write while they are full.
fn pass(mut bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    loop {
        let step = if bytes.is_empty() { out.flush().map(|()| 0) } else { out.write(bytes) };
        match step {
            Ok(0) => return Ok(()),
            Ok(count) => bytes = &bytes[count..],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                thread::sleep(TICK)
            }
            Err(error) => return Err(error),
        }
    }
}
