//! Turns a link or a branch into logs, with what the service says of each job.
//!
//! ```no_run
//! use cilog_fetch::{Fetcher, Logs};
//!
//! let jobs = Fetcher::from_env().jobs("https://github.com/example/oven/actions/runs/7", None)?;
//! for input in jobs.inputs(Logs::OfFailedJobs) {
//!     println!("{:?}", cilog_input::summarize(&cilog_core::Registry::new(), input)?[0].outcome);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod address;
mod cache;
mod checkout;
mod client;
mod credentials;
mod error;
mod fetcher;
mod green;
mod jobs;
mod link;
mod services;
mod store;

pub use checkout::is_checkout;
pub use error::Error;
pub use fetcher::Fetcher;
pub use jobs::{Jobs, Logs};
pub use link::{is_link, shown};
pub use store::Stored;
