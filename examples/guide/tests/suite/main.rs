//! The tests and the compile error that the guide shows.

mod records;
mod tool;
mod typo;
