//! What the wording of a worker's error says about the task.

use cilog_core::Record;

#[derive(Clone, Copy, PartialEq, Record)]
#[cilog(grammar = "taskcluster-errors.pest")]
pub(super) enum Error {
    Tolerated,
    UploadOutage,
    Signal,
    Killed,
    ServiceFault,
    TaskFault,
}

#[derive(Record)]
#[cilog(grammar = "taskcluster-errors.pest")]
pub(super) struct ContainerTimeout {
    pub(super) limit: u64,
}
