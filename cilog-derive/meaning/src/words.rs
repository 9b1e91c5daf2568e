//! The words of a meaning that a summary has too. `cilog-core` exports them.

/// How a job or a step ended. The set is closed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Outcome {
    /// It passed.
    Success,
    /// The build, a test or a check failed.
    Failure,
    /// Somebody or something stopped it.
    Cancelled,
    /// It ran out of time.
    Timeout,
    /// The CI service or its machine failed.
    Infra,
    /// It did not run.
    Skipped,
    /// The log does not tell.
    #[default]
    Unknown,
}

impl Outcome {
    pub(crate) const WORDS: [(&str, Self); 6] = [
        ("success", Self::Success),
        ("failure", Self::Failure),
        ("cancelled", Self::Cancelled),
        ("timeout", Self::Timeout),
        ("infra", Self::Infra),
        ("skipped", Self::Skipped),
    ];

    /// Whether it is a failure, a cancel, a timeout or a fault of the service.
    pub fn is_failed(self) -> bool {
        matches!(self, Self::Failure | Self::Cancelled | Self::Timeout | Self::Infra)
    }
}

/// As in JSON.
#[cfg(feature = "serde")]
impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

/// How well a problem explains a failure, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Weight {
    /// It fails a build wherever it is printed: a compile error, or a failed test with its details.
    Decisive,
    /// It names a failed test or file, whose details are usually elsewhere.
    Recap,
    /// Programs print it when they die, but also survive it: a traceback, a missing file, a network error.
    Likely,
    /// It only has the words of an error.
    Possible,
    /// It only says that something before it failed, as a build driver does.
    Echo,
    /// It is no error, and so not among the problems, but some builds fail on it: a lint, a diff.
    Warning,
}

impl Weight {
    pub(crate) const WORDS: [(&str, Self); 6] = [
        ("decisive", Self::Decisive),
        ("recap", Self::Recap),
        ("likely", Self::Likely),
        ("possible", Self::Possible),
        ("echo", Self::Echo),
        ("warning", Self::Warning),
    ];
}

/// What kind of trouble a problem is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Category {
    /// A test failed.
    Test,
    /// The code does not compile or link.
    Compile,
    /// A linter, a type checker, or a check of format, policy or security.
    Lint,
    /// Resolving or installing packages, images and toolchains.
    Dependency,
    /// A wrong script, workflow, path, secret or permission.
    Config,
    /// A host cannot be reached, or answers with an error.
    Network,
    /// Memory or disk ran out.
    Resources,
    /// Time ran out.
    Timeout,
    /// The CI service or its machine.
    Infra,
    /// One that a later version wrote, and this one does not know.
    #[cfg_attr(feature = "serde", serde(other))]
    Other,
}

impl Category {
    pub(crate) const WORDS: [(&str, Self); 9] = [
        ("test", Self::Test),
        ("compile", Self::Compile),
        ("lint", Self::Lint),
        ("dependency", Self::Dependency),
        ("config", Self::Config),
        ("network", Self::Network),
        ("resources", Self::Resources),
        ("timeout", Self::Timeout),
        ("infra", Self::Infra),
    ];
}

/// As in JSON.
#[cfg(feature = "serde")]
impl std::fmt::Display for Category {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}
