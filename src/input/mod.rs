//! From paths to logs: walking folders, unpacking, and reading as the bytes come.

mod budget;
mod decompress;
mod fault;
mod folder;
mod log;
mod packing;
mod peeked;
mod pipe;
mod run_layout;
mod spool;
mod step_names;
mod tar_members;
mod unpack;
mod zip_members;
mod zstd;

pub(crate) use budget::RATIO;
pub(crate) use folder::{Input, inputs};
pub(crate) use log::{Chunk, Log};
pub(crate) use unpack::Options;
