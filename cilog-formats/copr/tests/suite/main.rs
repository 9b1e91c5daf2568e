//! Copr's and mock's logs.

mod backend_summary;
mod live;
mod mock;
mod questions;
mod records;
