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

use cilog_core::Registry;

macro_rules! families {
    ($($module:ident),+ $(,)?) => {
        $(mod $module;)+

        /// Adds every family to `registry`.
        #[must_use]
        pub fn add_to(registry: Registry) -> Registry {
            registry$(.with_tool::<$module::Family>())+
        }
    };
}

// Where two families read a line with equal weight the later one counts, so the general come first.
families! {
    fallback,
    shell,
    machine,
    beam,
    c,
    dotnet,
    drivers,
    go,
    haskell,
    javascript,
    jvm,
    linters,
    mozilla,
    native_tests,
    packages,
    php,
    python,
    r,
    ruby,
    rust,
    sanitizers,
    swift,
    tap,
}
