//! GitHub Actions' logs.

mod copies;
mod questions;
mod records;
mod summary;
mod traps;
mod verdicts;
