//! Grammars with meanings, loaded and compiled.

mod both_ways;
mod dropping;
mod faults;
mod meanings;
mod warnings;
mod work;
