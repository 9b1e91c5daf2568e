//! The records that several logs share.

use std::time::Duration;

use cilog_core::Record;

/// A line from rpmbuild, the package manager or the package's own build.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-tools.pest")]
#[non_exhaustive]
pub enum Tool<'a> {
    /// A script of the spec file begins.
    #[non_exhaustive]
    Section {
        /// It is `%doc` or `%license`, which run as part of `%files`.
        copying: bool,
        /// Such as `%build`.
        section_name: &'a str,
    },
    /// A package's `%files` begins.
    #[non_exhaustive]
    ProcessingFiles {
        /// Its name, version, release and architecture.
        package: &'a str,
    },
    /// An RPM was made.
    #[non_exhaustive]
    Wrote {
        /// The file's name without `.rpm` or `.src.rpm`.
        stem: &'a str,
        /// It is a source RPM.
        is_source: bool,
    },
    /// A script failed. The cause is above.
    #[non_exhaustive]
    BadExit {
        /// Such as `%check`.
        section_name: &'a str,
    },
    /// The files do not fit the spec file.
    #[non_exhaustive]
    PackagingError,
    /// The heading of rpmbuild's repeated errors, or a repeated `BadExit`.
    #[non_exhaustive]
    Recap,
    /// A dependency cannot be installed. Mock may try again.
    #[non_exhaustive]
    Unresolved,
    /// Mock installs what `%generate_buildrequires` asked for.
    #[non_exhaustive]
    InstallingRequirements,
    /// Mock names itself.
    #[non_exhaustive]
    MockVersion {
        /// Such as `6.1`.
        version: &'a str,
    },
    /// A command ran past mock's limit.
    #[non_exhaustive]
    MockTimeout {
        /// In seconds.
        limit: Duration,
    },
    /// Anything else.
    Text(&'a str),
}

/// Mock enters or leaves a state.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-states.pest")]
#[non_exhaustive]
pub enum Transition<'a> {
    /// A state begins, inside those that are open.
    #[non_exhaustive]
    StateStarted {
        /// It concerns the chroot that holds the package manager.
        is_bootstrap: bool,
        /// The part that the state plays, if a special one.
        stage: Option<Stage>,
        /// The state's name.
        state: &'a str,
    },
    /// A state ends, which does not mean that it succeeded.
    #[non_exhaustive]
    StateFinished {
        /// It concerns the chroot that holds the package manager.
        is_bootstrap: bool,
        /// The part that the state plays, if a special one.
        stage: Option<Stage>,
        /// The state's name.
        state: &'a str,
    },
}

/// The part that a state plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-states.pest")]
#[non_exhaustive]
pub enum Stage {
    /// All of one run of mock.
    Run,
    /// It builds or installs build requirements, and may be finished even if it fails.
    Building,
    /// It also runs after a failure.
    Cleanup,
}

/// A command that mock runs.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-commands.pest")]
#[non_exhaustive]
pub enum Child<'a> {
    /// It begins.
    #[non_exhaustive]
    Executing {
        /// It is the run of rpmbuild that makes the packages.
        makes_binaries: bool,
        /// Such as `-bs`, if it is rpmbuild.
        rpmbuild_mode: Option<&'a str>,
        /// Such as `builddep`, if it is the package manager.
        installer_action: Option<&'a str>,
    },
    /// It ends.
    #[non_exhaustive]
    Returned {
        /// From rpmbuild, 11 asks for more build requirements.
        exit_code: i64,
    },
}
