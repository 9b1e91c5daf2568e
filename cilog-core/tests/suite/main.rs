//! The core, through its public API.

mod accepted;
mod common_rules;
mod fields;
mod job;
mod layers;
mod problems;
mod registry;
mod text;
mod time;
mod toy;
mod zero_copy;
