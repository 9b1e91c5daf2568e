//! The records of [mock](https://github.com/rpm-software-management/mock)'s three logs.
//!
//! | Log | Steps | Outcome |
//! |---|---|---|
//! | [`build`] | Runs of rpmbuild, with their sections inside | By the last run's return code |
//! | [`root`] | Runs of the package manager | A failure if the last of them failed, else unknown |
//! | [`state`] | Mock's states | Unknown, since failed states are finished too |
//!
//! Their one fact of their own is `mock_version`.

pub mod build;
mod records;
pub mod root;
pub mod state;

pub use records::{Child, Stage, Tool, Transition};
