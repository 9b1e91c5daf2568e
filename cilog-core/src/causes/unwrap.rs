//! The first stage: takes off what other programs have put before a line. It knows no such program yet.

use crate::tools::Role;

/// A line of a job's output, or one that the CI system speaks of, without that system's prefix.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OutputLine<'t> {
    pub(crate) number: usize,
    /// The log is cut into segments wherever a step starts or ends. This numbers them.
    pub(crate) segment: u32,
    pub(crate) role: Role,
    pub(crate) text: &'t str,
}

#[inline]
pub(super) fn unwrap(line: OutputLine<'_>) -> OutputLine<'_> {
    line
}
