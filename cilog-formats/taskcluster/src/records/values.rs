//! Small values in messages, and the conversions of units.

use cilog_core::{Record, Value};

/// How a task, a command or a step ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub enum Status {
    /// It passed.
    Success,
    /// It did not.
    Failure,
}

/// The level of a worker's line. Neither one means that the task failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub enum WorkerLevel {
    /// `[taskcluster:warn`
    #[cilog(rule = "worker_warning")]
    Warning,
    /// `[taskcluster:error`
    #[cilog(rule = "worker_error")]
    Error,
}

/// What a figure for the machine's memory measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "taskcluster.pest", rule = "measure")]
#[non_exhaustive]
pub enum MemoryMeasure {
    /// What was free, on average.
    AverageAvailable,
    /// What was used, on average.
    AverageUsed,
    /// The most that was used.
    PeakUsed,
    /// All that the machine has.
    Total,
}

#[derive(Record)]
#[cilog(grammar = "taskcluster.pest")]
struct Size {
    amount: f64,
    unit: Unit,
}

#[derive(Record)]
#[cilog(grammar = "taskcluster.pest")]
enum Unit {
    Byte,
    Kibibyte,
    Mebibyte,
    Gibibyte,
}

/// The bytes in a size such as `1.50 GiB`.
pub(super) fn binary_size(text: &str) -> Option<u64> {
    let size = Size::from_text(text)?;
    let unit: u32 = match size.unit {
        Unit::Byte => 1,
        Unit::Kibibyte => 1 << 10,
        Unit::Mebibyte => 1 << 20,
        Unit::Gibibyte => 1 << 30,
    };
    let bytes = (size.amount * f64::from(unit)).round();
    (bytes < u64::MAX as f64).then_some(bytes as u64)
}

pub(super) fn width(indent: &str) -> Option<usize> {
    Some(indent.len())
}
