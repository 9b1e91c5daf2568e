//! The tests and the compile error that the guide shows.

mod records;
mod summary;
mod tool;
mod typo;
