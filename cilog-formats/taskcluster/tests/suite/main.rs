//! Taskcluster's logs.

mod endings;
mod questions;
mod records;
mod summary;
