//! Buildbucket's status, which several of the formats print.

use cilog_core::{Outcome, Record};

/// How a Buildbucket build, or one of its steps, stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "luci-build-state.pest")]
#[non_exhaustive]
pub enum BuildState {
    /// It has none. A build's program leaves none in good runs too.
    StatusUnspecified,
    /// It waits for a machine.
    Scheduled,
    /// It runs.
    Started,
    /// It passed.
    Success,
    /// It failed because of what it built.
    Failure,
    /// It failed because of the infrastructure.
    InfraFailure,
    /// It was cancelled.
    Canceled,
}

impl BuildState {
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Success => Outcome::Success,
            Self::Failure => Outcome::Failure,
            Self::InfraFailure => Outcome::Infra,
            Self::Canceled => Outcome::Cancelled,
            Self::StatusUnspecified | Self::Scheduled | Self::Started => Outcome::Unknown,
        }
    }
}
