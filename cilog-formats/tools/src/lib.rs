//! What compilers, test runners and build tools print inside any CI log, one family a grammar.
//!
//! The grammars say what their rules mean, so each can also be loaded. What they find is a summary's
//! `problems` and `causes`.
//!
//! ```
//! let registry = cilog_tools::add_to(cilog_core::Registry::new());
//! let job = registry.summarize(b"test bakes ... FAILED\n").remove(0);
//! assert_eq!(job.causes[0].test.as_deref(), Some("bakes"));
//! ```

#![forbid(unsafe_code)]

use cilog_core::{Registry, Tool};

macro_rules! families {
    ($($family:ident: $grammar:tt,)*) => {
        $(
            #[derive(Tool)]
            #[cilog(grammar = $grammar)]
            struct $family;
        )*

        /// Adds every family to `registry`.
        #[must_use]
        pub fn add_to(registry: Registry) -> Registry {
            registry$(.with_tool::<$family>())*
        }
    };
}

// Where two families read a line with equal weight the later one counts, so the general come first.
// Of the three fallbacks, the first that reads a line has it.
families! {
    Shapes: "tools-shapes.pest",
    Asides: "tools-asides.pest",
    Fallback: "tools-fallback.pest",
    Hints: "tools-hints.pest",
    Wrappers: "tools-wrappers.pest",
    Shell: "tools-shell.pest",
    Machine: "tools-machine.pest",
    Beam: "tools-beam.pest",
    C: "tools-c.pest",
    CargoTest: "tools-cargo-test.pest",
    Cloud: "tools-cloud.pest",
    Ctest: "tools-ctest.pest",
    Dart: "tools-dart.pest",
    Dotnet: "tools-dotnet.pest",
    DotnetTest: "tools-dotnet-test.pest",
    Drivers: "tools-drivers.pest",
    Folders: "tools-folders.pest",
    Ginkgo: "tools-ginkgo.pest",
    Go: "tools-go.pest",
    GoTest: "tools-go-test.pest",
    GradleTest: "tools-gradle-test.pest",
    Haskell: "tools-haskell.pest",
    Javascript: "tools-javascript.pest",
    JsTests: "tools-js-tests.pest",
    Junit: "tools-junit.pest",
    Jvm: "tools-jvm.pest",
    JvmBuilds: "tools-jvm-builds.pest",
    // After `Jvm`, whose stack traces it tells more of.
    Jenkins: "tools-jenkins.pest",
    Karma: "tools-karma.pest",
    Linters: "tools-linters.pest",
    Mozilla: "tools-mozilla.pest",
    NativeTests: "tools-native-tests.pest",
    Packages: "tools-packages.pest",
    Php: "tools-php.pest",
    Phpunit: "tools-phpunit.pest",
    Pytest: "tools-pytest.pest",
    Python: "tools-python.pest",
    R: "tools-r.pest",
    Ruby: "tools-ruby.pest",
    RubyTests: "tools-ruby-tests.pest",
    Rust: "tools-rust.pest",
    Sanitizers: "tools-sanitizers.pest",
    Swift: "tools-swift.pest",
    Tap: "tools-tap.pest",
    Unittest: "tools-unittest.pest",
}
