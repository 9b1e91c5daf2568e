//! The command, end to end, and what holds for every format.

mod blocks;
mod cases;
mod context;
mod diff;
mod docs;
mod encodings;
mod examples;
#[cfg(feature = "fetch")]
mod fetching;
mod gate;
mod in_a_job;
mod joined;
mod limits;
mod loading;
mod manifests;
#[cfg(feature = "mcp")]
mod mcp;
mod other_logs;
mod outside;
mod packing;
mod parse;
mod places;
mod promises;
mod properties;
mod released;
mod report;
mod report_jobs;
#[cfg(all(unix, feature = "fetch"))]
mod rollout;
mod saved_forms;
mod secrets;
mod show;
mod streaming;
mod summary;
mod support;
mod test_results;
mod threads;
mod trace;
mod try_grammar;
mod untrusted;
#[cfg(unix)]
mod wrapping;
