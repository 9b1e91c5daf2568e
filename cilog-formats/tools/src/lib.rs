//! What compilers, test runners and build tools print inside any CI log, one family a module.
//!
//! The families' records are private, so that they can follow their tools. What they find is a
//! summary's `problems` and `causes`.
//!
//! ```
//! let registry = cilog_tools::add_to(cilog_core::Registry::new());
//! let job = registry.summarize(b"test bakes ... FAILED\n").remove(0);
//! assert_eq!(job.causes[0].test.as_deref(), Some("bakes"));
//! ```

#![forbid(unsafe_code)]

mod beam;
mod c;
mod dotnet;
mod drivers;
mod fallback;
mod go;
mod haskell;
mod javascript;
mod jvm;
mod linters;
mod machine;
mod mozilla;
mod native_tests;
mod packages;
mod php;
mod python;
mod r;
mod ruby;
mod rust;
mod sanitizers;
mod shell;
mod swift;
mod tap;

use cilog_core::Registry;

/// Adds every family to `registry`.
#[must_use]
pub fn add_to(registry: Registry) -> Registry {
    // Where two families read a line with equal weight the later one counts, so the general come first.
    registry
        .with_tool::<fallback::Family>()
        .with_tool::<shell::Family>()
        .with_tool::<machine::Family>()
        .with_tool::<beam::Family>()
        .with_tool::<c::Family>()
        .with_tool::<dotnet::Family>()
        .with_tool::<drivers::Family>()
        .with_tool::<go::Family>()
        .with_tool::<haskell::Family>()
        .with_tool::<javascript::Family>()
        .with_tool::<jvm::Family>()
        .with_tool::<linters::Family>()
        .with_tool::<mozilla::Family>()
        .with_tool::<native_tests::Family>()
        .with_tool::<packages::Family>()
        .with_tool::<php::Family>()
        .with_tool::<python::Family>()
        .with_tool::<r::Family>()
        .with_tool::<ruby::Family>()
        .with_tool::<rust::Family>()
        .with_tool::<sanitizers::Family>()
        .with_tool::<swift::Family>()
        .with_tool::<tap::Family>()
}
