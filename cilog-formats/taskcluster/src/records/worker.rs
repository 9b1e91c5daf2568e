//! What generic-worker and docker-worker say.

use std::time::Duration;

use cilog_core::{Json, Record, Timestamp};

use super::values::{binary_size, width};
use super::{MemoryMeasure, MountMessage, Status};

/// What follows a worker's prefix.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum WorkerMessage<'a> {
    /// The task's ID. docker-worker of 2015 adds its own.
    #[non_exhaustive]
    TaskIdentified {
        task_id: &'a str,
        #[cilog(rule = "id")]
        worker_id: Option<&'a str>,
    },
    /// The task begins.
    #[non_exhaustive]
    TaskStarting,
    /// The task has ended, well or not.
    #[non_exhaustive]
    TaskFinished,
    /// generic-worker names its pool. Its settings follow.
    #[non_exhaustive]
    WorkerSettings { pool: &'a str },
    /// A line of those settings. One that opens an object or a list has no value.
    #[non_exhaustive]
    Setting {
        #[cilog(rule = "double_quoted")]
        name: &'a str,
        #[cilog(rule = "json_scalar")]
        value: Option<Json<'a>>,
    },
    /// d2g has converted a docker-worker payload. The task's definition follows, as YAML.
    #[non_exhaustive]
    PayloadConverted,
    /// A key of that definition, after `indent` spaces.
    #[non_exhaustive]
    DefinitionField {
        #[cilog(with = width)]
        indent: usize,
        #[cilog(rule = "key")]
        name: &'a str,
        value: Option<&'a str>,
    },
    /// An item of a list in that definition, after `indent` spaces.
    #[non_exhaustive]
    DefinitionItem {
        #[cilog(with = width)]
        indent: usize,
        value: &'a str,
    },
    /// generic-worker prepares or puts away a mount.
    #[non_exhaustive]
    Mount {
        #[cilog(rule = "mount_message")]
        message: MountMessage<'a>,
    },
    /// A message of another feature, such as `d2g` or `taskcluster-proxy`.
    #[non_exhaustive]
    Feature {
        #[cilog(rule = "feature_name")]
        name: &'a str,
        #[cilog(rule = "text")]
        detail: &'a str,
    },
    /// A command starts, counted from 0. Only its first line is here.
    #[non_exhaustive]
    CommandStarted { index: u32, command: &'a str },
    /// A command's exit code. A command that was killed has none.
    #[non_exhaustive]
    CommandExited { exit_code: i64 },
    /// A command's CPU time in user mode.
    #[non_exhaustive]
    UserTime { took: Duration },
    /// A command's CPU time in the kernel.
    #[non_exhaustive]
    KernelTime { took: Duration },
    /// A command's time by the clock.
    #[non_exhaustive]
    WallTime { took: Duration },
    /// The most memory that a command held.
    #[non_exhaustive]
    PeakMemory { bytes: u64 },
    /// The machine's memory during a command, as exact as the log's rounding.
    #[non_exhaustive]
    SystemMemory {
        measure: MemoryMeasure,
        #[cilog(rule = "size", with = binary_size)]
        bytes: u64,
    },
    /// The verdict on one command, not on the task.
    #[non_exhaustive]
    CommandFinished { status: Status },
    /// A command was killed.
    #[non_exhaustive]
    CommandAborted { took: Duration, reason: Option<&'a str> },
    /// A command could not be run.
    #[non_exhaustive]
    CommandError { reason: &'a str },
    /// How long the task ran, without its uploads.
    #[non_exhaustive]
    TaskDuration { took: Duration },
    /// A file is uploaded as an artifact.
    #[non_exhaustive]
    FileUpload {
        #[cilog(rule = "before_from")]
        name: &'a str,
        #[cilog(rule = "before_with")]
        path: &'a str,
        encoding: Option<&'a str>,
        mime_type: &'a str,
        expires: Timestamp,
    },
    /// An artifact that leads to a URL is created.
    #[non_exhaustive]
    RedirectUpload {
        #[cilog(rule = "before_to")]
        name: &'a str,
        url: &'a str,
        mime_type: &'a str,
        expires: Timestamp,
    },
    /// An artifact that leads to another is created.
    #[non_exhaustive]
    LinkUpload {
        #[cilog(rule = "before_to")]
        name: &'a str,
        #[cilog(rule = "before_with")]
        target: &'a str,
        expires: Timestamp,
    },
    /// An error is recorded in place of an artifact.
    #[non_exhaustive]
    ErrorUpload {
        #[cilog(rule = "before_from")]
        name: &'a str,
        #[cilog(rule = "before_with")]
        path: &'a str,
        detail: &'a str,
        #[cilog(rule = "double_quoted")]
        reason: &'a str,
        expires: Timestamp,
    },
    /// The task failed because a command did.
    #[non_exhaustive]
    ExitStatus { exit_code: i64 },
    /// The task is being stopped. A later line may say why.
    #[non_exhaustive]
    Aborting,
    /// generic-worker stopped the task at its time limit.
    #[non_exhaustive]
    MaxRunTimeExceeded,
    /// The task was stopped for holding more than this share of the memory.
    #[non_exhaustive]
    MemoryExceeded { percent: f64 },
    /// The task failed because an artifact could not be uploaded.
    #[non_exhaustive]
    UploadFailed { reason: &'a str },
    /// The payload does not fit the worker's schema.
    #[non_exhaustive]
    PayloadInvalid,
    /// One way in which it does not fit.
    #[non_exhaustive]
    PayloadProblem { field: &'a str, reason: &'a str },
    /// The task lacks the scopes for a feature.
    #[non_exhaustive]
    ScopesRequired {
        #[cilog(rule = "double_quoted")]
        feature: &'a str,
    },
    /// The task asks for more time than the worker allows.
    #[non_exhaustive]
    MaxRunTimeRefused { requested: Duration, limit: Duration },
    /// The exit code is one on which the task asks to be run again.
    #[non_exhaustive]
    IntermittentFailure { exit_code: i64 },
    /// generic-worker is shutting down under the task.
    #[non_exhaustive]
    WorkerTerminating,
    /// docker-worker's ID.
    #[non_exhaustive]
    WorkerId { id: &'a str },
    /// The worker's group, often a region.
    #[non_exhaustive]
    WorkerGroup { name: &'a str },
    /// The machine's type.
    #[non_exhaustive]
    WorkerNodeType { name: &'a str },
    /// The worker's pool, without its provisioner.
    #[non_exhaustive]
    WorkerType { name: &'a str },
    /// The worker's pool.
    #[non_exhaustive]
    WorkerPool { name: &'a str },
    /// docker-worker's version.
    #[non_exhaustive]
    WorkerVersion { version: &'a str },
    /// The machine's address.
    #[non_exhaustive]
    PublicIp { address: &'a str },
    /// The machine's name.
    #[non_exhaustive]
    Hostname { host: &'a str },
    /// A cache is mounted in the container.
    #[non_exhaustive]
    CacheUsed {
        #[cilog(rule = "double_quoted")]
        name: &'a str,
        path: &'a str,
    },
    /// The image is downloaded from another task.
    #[non_exhaustive]
    ImageDownloading {
        #[cilog(rule = "double_quoted")]
        artifact: &'a str,
        task_id: &'a str,
    },
    /// How much of the image has arrived.
    #[non_exhaustive]
    ImageProgress { percent: f64 },
    /// All of the image has arrived.
    #[non_exhaustive]
    ImageDownloaded,
    /// The size of the download.
    #[non_exhaustive]
    ImageSize { megabytes: f64 },
    /// A download failed. With `retry_in`, the task goes on.
    #[non_exhaustive]
    ImageDownloadFailed {
        #[cilog(rule = "double_quoted")]
        artifact: &'a str,
        task_id: &'a str,
        #[cilog(rule = "before_next_attempt")]
        reason: &'a str,
        #[cilog(with = cilog_core::units::milliseconds)]
        retry_in: Option<Duration>,
    },
    /// The image is decompressed.
    #[non_exhaustive]
    ImageDecompressing,
    /// The image is handed to Docker.
    #[non_exhaustive]
    ImageLoading,
    /// The image is ready.
    #[non_exhaustive]
    ImageLoaded {
        #[cilog(rule = "single_quoted")]
        artifact: &'a str,
        task_id: &'a str,
        image_id: &'a str,
    },
    /// An artifact was not there to upload, which does not fail the task.
    #[non_exhaustive]
    ArtifactMissing {
        #[cilog(rule = "double_quoted")]
        name: &'a str,
        #[cilog(rule = "missing_path")]
        path: &'a str,
        reason: Option<&'a str>,
    },
    /// docker-worker stopped the task at its time limit.
    #[non_exhaustive]
    TaskTimedOut { limit: Duration },
    /// The task was cancelled from outside.
    #[non_exhaustive]
    TaskCancelled,
    /// docker-worker gave the task up, for a reason such as `worker-shutdown`.
    #[non_exhaustive]
    TaskAborted {
        #[cilog(rule = "name")]
        reason: &'a str,
    },
    /// docker-worker could not set the container up.
    #[non_exhaustive]
    SetupFailed { reason: &'a str },
    /// docker-worker's verdict. The time includes getting the image.
    #[non_exhaustive]
    TaskCompleted {
        status: Status,
        exit_code: i64,
        #[cilog(rule = "seconds")]
        took: Duration,
    },
    /// Any other line of the worker's, such as a later line of a command.
    Notice(&'a str),
}
