//! The benchmark's input, its two formats, and the same formats written with other parsing tools.
//!
//! `cargo bench -p cilog-bench` prints every ratio. After `--`, name `library`, `nginx`, `loaded`, `command` or
//! `compile` to run that part alone.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `CILOG_BENCH_PERCENT=2` | Shrinks the input for a smoke run |
//! | `CILOG_BENCH_BINARY=path` | Times this `cilog`, and builds none |
//!
//! Every parser frames the text, counts lines and fills the same record types. All convert times
//! and numbers with [`cilog_core::Value::from_text`], so the ratios compare framing and parsing alone.

#![forbid(unsafe_code)]

pub mod frames;
pub mod gha;
pub mod input;
pub mod nginx;
mod peer;
pub mod report;
pub mod settings;
mod shapes;
pub mod taskcluster;

pub use peer::{Passes, pass};
