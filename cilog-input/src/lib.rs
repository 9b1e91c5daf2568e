//! Reads CI logs as people have them: in files, folders, archives and pipes, and on several threads.
//!
//! [`summarize`] is the usual job. A [`Reader`] has options, gives results as they come, and goes on past a bad input.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("build.log"), "make: Nothing to be done\n")?;
//! let jobs = cilog_input::summarize(&cilog_core::Registry::new(), folder.path())?;
//! assert!(jobs[0].source.ends_with("build.log"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod budget;
mod checkout;
mod choice;
mod decompress;
mod detect;
mod event;
mod fault;
#[doc(hidden)]
pub mod fetched;
mod folder;
mod input;
mod lines;
mod log;
mod members;
mod packing;
mod peeked;
mod pipe;
mod pool;
mod progress;
mod reader;
mod records;
mod roots;
mod spool;
mod stored;
mod summaries;
mod tar_members;
mod test_results;
mod unpack;
mod zip_members;
mod zstd;

pub use budget::MAX_RATIO;
pub use choice::Choice;
pub use encoding_rs::Encoding;
pub use event::{Event, Message, Sink};
pub use input::{Download, Input};
pub use lines::LineBatch;
pub use log::Log;
pub use reader::Reader;
pub use records::Batch;
pub use summaries::summarize;
pub use test_results::{TestBatch, TestsOrJob};
