//! Grammars with meanings, loaded and compiled.

mod both_ways;
mod conditions;
mod dropping;
mod faults;
mod meanings;
mod mistakes;
mod never_matches;
mod side_by_side;
mod sizes;
mod steps;
mod support;
mod values;
mod work;
