//! A job's own lines, for a report that shows more than the excerpts.

/// What a job printed, and what its CI system said of it, without the system's prefixes.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Output {
    /// In order.
    pub lines: Vec<OutputLine>,
    /// How many did not fit. Those near a problem, or near either end of a step, are the last to go.
    pub left_out: usize,
}

/// A line of an [`Output`], or one that [`Summarizer::on_line`](crate::Summarizer::on_line) gives.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutputLine {
    /// Its number in the log.
    pub number: usize,
    /// What a terminal is left showing of it. An [`Output`] keeps up to [`TEXT_BYTES`](crate::limits::TEXT_BYTES) of that.
    pub text: String,
}
