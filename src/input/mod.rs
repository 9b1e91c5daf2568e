//! From paths to logs: walking folders, unpacking, and reading as the bytes come.

mod damage;
mod folder;
mod log;
mod packing;
mod peeked;
mod pipe;
mod run_layout;
mod step_names;
mod unpack;
mod zip_members;
mod zstd;

pub(crate) use folder::{Input, inputs};
pub(crate) use log::{Chunk, Log};
