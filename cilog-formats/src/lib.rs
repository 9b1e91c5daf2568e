//! The CI log formats that cilog ships, each system behind a feature of its name. Those that are only a grammar share the feature `systems`.
//!
//! Keep the feature `tools` on for summaries: without it, causes are only what the CI system marks or the job printed last.
//!
//! ```
//! let registry = cilog_formats::registry();
//! let log = b"[taskcluster 2025-01-02T03:04:05.678Z] === Task Starting ===\n";
//! assert_eq!(registry.detect(log).name(), "taskcluster");
//! ```

#![forbid(unsafe_code)]

#[cfg(feature = "systems")]
mod systems;

use cilog_core::Registry;
#[cfg(feature = "tools")]
pub use cilog_tools as tools;

/// Re-exports each system's crate as a module, and registers its formats.
macro_rules! crates {
    ($($feature:literal: $krate:ident as $module:ident [$($format:ident),+];)+) => {
        $(#[cfg(feature = $feature)] pub use $krate as $module;)+

        /// Every format whose feature is on, `plain`, and with the feature `tools` every tool.
        pub fn registry() -> Registry {
            let registry = Registry::new();
            #[cfg(feature = "tools")]
            let registry = tools::add_to(registry);
            $(#[cfg(feature = $feature)] let registry = registry$(.with::<$module::$format>())+;)+
            #[cfg(feature = "systems")]
            let registry = systems::add_to(registry);
            registry
        }
    };
}

crates! {
    "buildkite": cilog_buildkite as buildkite [Buildkite];
    "copr": cilog_copr as copr [Copr, CoprLive, MockBuild, MockRoot, MockState];
    "gha": cilog_gha as gha [Gha, GhaCli, GhaWeb];
    // After `gha`, which keeps a log that has their shared stamp and no marker.
    "azure": cilog_azure as azure [Azure];
    "gitlab": cilog_gitlab as gitlab [Gitlab];
    "jenkins": cilog_jenkins as jenkins [Jenkins];
    "luci": cilog_luci as luci [Luci, LuciAnnotations, LuciGo, LuciTriage, LuciBb];
    "taskcluster": cilog_taskcluster as taskcluster [Taskcluster, Scriptworker];
    "travis": cilog_travis as travis [Travis];
}
