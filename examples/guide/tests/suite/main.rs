//! The tests and the compile error that the guide shows.

#[cfg(feature = "reference")]
mod records;
mod summary;
mod tool;
mod typo;
