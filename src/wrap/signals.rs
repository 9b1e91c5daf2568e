//! Hands the signals that cilog gets on to the command.

use std::process::{self, Child};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::low_level::siginfo::Cause;

/// A signal that ends the command often reaches cilog a moment later. One that comes after this long is meant for cilog.
const ECHO_TIME: Duration = Duration::from_secs(1);

/// When the command ended, and its exit code.
pub(super) type Ending = Arc<OnceLock<(Instant, i32)>>;

/// This comes after the command's start, so that the command still ignores what cilog was told to, as by `nohup`.
pub(super) fn forward_to(child: &Child) -> Ending {
    let (ending, command) = (Ending::default(), Pid::from_child(child));
    let Ok(mut signals) =
        SignalsInfo::<WithOrigin>::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2])
    else {
        return ending;
    };
    let shared = Arc::clone(&ending);
    thread::spawn(move || {
        for origin in &mut signals {
            // A terminal sends Ctrl-C to the command as well. Many programs skip their clean-up at a second one.
            let is_from_keyboard = origin.cause == Cause::Kernel && origin.signal != SIGHUP;
            match (shared.get(), Signal::from_named_raw(origin.signal)) {
                // cilog may be waiting for a reader that never takes the last output.
                (Some((ended_at, code)), _) if ended_at.elapsed() > ECHO_TIME => {
                    process::exit(*code)
                }
                // This fails if the command has ended just now.
                (None, Some(signal)) if !is_from_keyboard => _ = kill_process(command, signal),
                _ => {}
            }
        }
    });
    ending
}
