//! Hands the signals that cilog gets on to the command.

use std::process::Child;
use std::thread;

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::iterator::{Handle, SignalsInfo};
use signal_hook::low_level::siginfo::Cause;

/// It ends when it is dropped.
pub(super) struct Forwarding(Handle);

impl Forwarding {
    /// This comes after the command's start, so that the command still ignores what cilog was told to, as by `nohup`.
    pub(super) fn to(child: &Child) -> Option<Self> {
        let mut signals =
            SignalsInfo::<WithOrigin>::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2])
                .ok()?;
        let (handle, command) = (signals.handle(), Pid::from_child(child));
        thread::spawn(move || {
            for origin in &mut signals {
                // A terminal sends Ctrl-C to the command as well. Many programs skip their clean-up at a second one.
                let is_from_keyboard = origin.cause == Cause::Kernel && origin.signal != SIGHUP;
                if let Some(signal) =
                    Signal::from_named_raw(origin.signal).filter(|_| !is_from_keyboard)
                {
                    // The command may have ended just now.
                    _ = kill_process(command, signal);
                }
            }
        });
        Some(Self(handle))
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        self.0.close();
    }
}
