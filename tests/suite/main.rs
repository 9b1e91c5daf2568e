//! The command, end to end, and what holds for every format.

mod cases;
mod conformance;
mod context;
mod docs;
mod encodings;
mod examples;
mod in_a_job;
mod joined;
mod limits;
mod loading;
mod manifests;
mod outside;
mod packing;
mod parse;
mod promises;
mod properties;
mod released;
mod saved_forms;
mod summary;
mod support;
mod test_results;
mod threads;
mod trace;
mod try_grammar;
mod untrusted;
