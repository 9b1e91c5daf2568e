//! LUCI's logs.

mod endings;
mod questions;
mod records;
mod summary;
mod traps;
