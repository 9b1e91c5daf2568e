//! What generic-worker and docker-worker say.

use std::time::Duration;

use cilog_core::{Json, Record, Timestamp};

use super::values::{binary_size, width};
use super::{MemoryMeasure, MountMessage, Status};

/// What follows a worker's prefix.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub enum WorkerMessage<'a> {
    /// The worker names the task.
    #[non_exhaustive]
    TaskIdentified {
        /// In URL-safe Base64, such as `Ab3dEf6hQi9kLm2oPq5sTw`.
        task_id: &'a str,
        /// `None` except from docker-worker of 2015, which adds its own ID.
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
    WorkerSettings {
        /// As `PROVISIONER/TYPE`, or the type alone in old logs.
        pool: &'a str,
    },
    /// A line of those settings.
    #[non_exhaustive]
    Setting {
        /// The JSON key, without those of the objects around it.
        #[cilog(rule = "double_quoted")]
        name: &'a str,
        /// A JSON scalar. `None` if the line opens an object or a list.
        #[cilog(rule = "json_scalar")]
        value: Option<Json<'a>>,
    },
    /// d2g has converted a docker-worker payload. The task's definition follows, as YAML.
    #[non_exhaustive]
    PayloadConverted,
    /// A key of that definition.
    #[non_exhaustive]
    DefinitionField {
        /// The number of spaces before the key.
        #[cilog(with = width)]
        indent: usize,
        /// The key, without those that it is nested in.
        #[cilog(rule = "key")]
        name: &'a str,
        /// The YAML after the colon, as written. `None` if the line ends there.
        value: Option<&'a str>,
    },
    /// An item of a list in that definition.
    #[non_exhaustive]
    DefinitionItem {
        /// The number of spaces before its dash.
        #[cilog(with = width)]
        indent: usize,
        /// The YAML after the dash, as written.
        value: &'a str,
    },
    /// generic-worker prepares or puts away a mount.
    #[non_exhaustive]
    Mount {
        /// What follows `[mounts]`.
        #[cilog(rule = "mount_message")]
        message: MountMessage<'a>,
    },
    /// A message of another feature.
    #[non_exhaustive]
    Feature {
        /// Its tag without the brackets, such as `d2g` or `taskcluster-proxy`.
        #[cilog(rule = "feature_name")]
        name: &'a str,
        /// What follows the tag. It may be empty.
        #[cilog(rule = "text")]
        detail: &'a str,
    },
    /// A command starts.
    #[non_exhaustive]
    CommandStarted {
        /// Its place among the task's commands, from 0.
        index: u32,
        /// Only its first line.
        command: &'a str,
    },
    /// A command's exit code. A command that was killed has none.
    #[non_exhaustive]
    CommandExited {
        /// Unsigned on Windows, where it can exceed `i32::MAX`.
        exit_code: i64,
    },
    /// A command's CPU time in user mode.
    #[non_exhaustive]
    UserTime {
        /// Summed over all cores, so it can exceed the time by the clock.
        took: Duration,
    },
    /// A command's CPU time in the kernel.
    #[non_exhaustive]
    KernelTime {
        /// Summed over all cores, and not part of the time in user mode.
        took: Duration,
    },
    /// A command's time by the clock.
    #[non_exhaustive]
    WallTime {
        /// From its start to its exit, waiting included.
        took: Duration,
    },
    /// The most memory that a command held.
    #[non_exhaustive]
    PeakMemory {
        /// As the log gives it, which only old workers on Windows do.
        bytes: u64,
    },
    /// The machine's memory during a command.
    #[non_exhaustive]
    SystemMemory {
        /// Which figure this is. Each has a line of its own.
        measure: MemoryMeasure,
        /// Converted from a size such as `2.25 GiB`, so only as exact as its rounding.
        #[cilog(rule = "size", with = binary_size)]
        bytes: u64,
    },
    /// The verdict on one command, not on the task.
    #[non_exhaustive]
    CommandFinished {
        /// `SUCCEEDED` or `FAILED` in the log.
        status: Status,
    },
    /// A command was killed.
    #[non_exhaustive]
    CommandAborted {
        /// How long it had run.
        took: Duration,
        /// The worker's error, if the line gives one.
        reason: Option<&'a str>,
    },
    /// A command could not be run.
    #[non_exhaustive]
    CommandError {
        /// The first line of the system's error.
        reason: &'a str,
    },
    /// How long the task ran.
    #[non_exhaustive]
    TaskDuration {
        /// Without its uploads.
        took: Duration,
    },
    /// A file is uploaded as an artifact.
    #[non_exhaustive]
    FileUpload {
        /// The artifact's name, such as `public/report.txt`.
        #[cilog(rule = "before_from")]
        name: &'a str,
        /// The file on the worker. It may hold spaces.
        #[cilog(rule = "before_with")]
        path: &'a str,
        /// The content encoding, such as `gzip`. `None` if the line has no such clause.
        encoding: Option<&'a str>,
        /// Such as `text/plain`.
        mime_type: &'a str,
        /// When the artifact is due for deletion.
        expires: Timestamp,
    },
    /// An artifact that leads to a URL is created.
    #[non_exhaustive]
    RedirectUpload {
        /// The artifact's name, such as `public/report.txt`.
        #[cilog(rule = "before_to")]
        name: &'a str,
        /// Where a request for the artifact is sent on to.
        url: &'a str,
        /// Such as `text/plain`.
        mime_type: &'a str,
        /// When the artifact is due for deletion.
        expires: Timestamp,
    },
    /// An artifact that leads to another is created.
    #[non_exhaustive]
    LinkUpload {
        /// The link's own name, such as `public/latest.txt`.
        #[cilog(rule = "before_to")]
        name: &'a str,
        /// The name of the artifact that it leads to.
        #[cilog(rule = "before_with")]
        target: &'a str,
        /// When the link is due for deletion.
        expires: Timestamp,
    },
    /// An error is recorded in place of an artifact.
    #[non_exhaustive]
    ErrorUpload {
        /// The artifact's name, such as `public/report.txt`.
        #[cilog(rule = "before_from")]
        name: &'a str,
        /// The file that was to be uploaded.
        #[cilog(rule = "before_with")]
        path: &'a str,
        /// The error in words, with Go's escapes as written.
        detail: &'a str,
        /// The error as a code, such as `file-missing-on-worker`.
        #[cilog(rule = "double_quoted")]
        reason: &'a str,
        /// When the error is due for deletion.
        expires: Timestamp,
    },
    /// The task failed because a command did.
    #[non_exhaustive]
    ExitStatus {
        /// That of the first command to fail. The log gives a large one in hexadecimal.
        #[cilog(rule = "status_code", with = cilog_core::units::decimal_or_hex)]
        exit_code: i64,
    },
    /// The task is being stopped. A later line may say why.
    #[non_exhaustive]
    Aborting,
    /// generic-worker stopped the task at its time limit.
    #[non_exhaustive]
    MaxRunTimeExceeded,
    /// The task was stopped for holding too much memory.
    #[non_exhaustive]
    MemoryExceeded {
        /// The limit that it passed, as a share of the machine's memory out of 100.
        percent: f64,
    },
    /// The task failed because an artifact could not be uploaded.
    #[non_exhaustive]
    UploadFailed {
        /// A code such as `file-missing-on-worker`, a colon, and the error in words.
        reason: &'a str,
    },
    /// The payload does not fit the worker's schema.
    #[non_exhaustive]
    PayloadInvalid,
    /// One way in which it does not fit.
    #[non_exhaustive]
    PayloadProblem {
        /// The part of the payload at fault, such as `maxRunTime`.
        field: &'a str,
        /// The schema checker's complaint, in words.
        reason: &'a str,
    },
    /// The task lacks the scopes for a feature.
    #[non_exhaustive]
    ScopesRequired {
        /// Its name, such as `chainOfTrust`. The scopes are not kept.
        #[cilog(rule = "double_quoted")]
        feature: &'a str,
    },
    /// The task asks for more time than the worker allows.
    #[non_exhaustive]
    MaxRunTimeRefused {
        /// The payload's `maxRunTime`, in whole seconds.
        requested: Duration,
        /// The worker's maximum, in whole seconds.
        limit: Duration,
    },
    /// The exit code is one on which the task asks to be run again.
    #[non_exhaustive]
    IntermittentFailure {
        /// One of those in the payload's `onExitStatus`.
        exit_code: i64,
    },
    /// generic-worker is shutting down under the task.
    #[non_exhaustive]
    WorkerTerminating,
    /// docker-worker's ID.
    #[non_exhaustive]
    WorkerId {
        /// Text, though it may be all digits.
        id: &'a str,
    },
    /// The worker's group.
    #[non_exhaustive]
    WorkerGroup {
        /// Often a region, such as `north-1`.
        name: &'a str,
    },
    /// The machine's type.
    #[non_exhaustive]
    WorkerNodeType {
        /// The cloud provider's name for it, such as `m5.large`.
        name: &'a str,
    },
    /// The worker's pool, without its provisioner.
    #[non_exhaustive]
    WorkerType {
        /// Such as `linux-large`.
        name: &'a str,
    },
    /// The worker's pool.
    #[non_exhaustive]
    WorkerPool {
        /// As `PROVISIONER/TYPE`.
        name: &'a str,
    },
    /// docker-worker's version.
    #[non_exhaustive]
    WorkerVersion {
        /// Such as `44.1.0`.
        version: &'a str,
    },
    /// The machine's address.
    #[non_exhaustive]
    PublicIp {
        /// As written, such as `192.0.2.7`.
        address: &'a str,
    },
    /// The machine's name.
    #[non_exhaustive]
    Hostname {
        /// Such as `builder-7.example.com`.
        host: &'a str,
    },
    /// A cache is mounted in the container.
    #[non_exhaustive]
    CacheUsed {
        /// What tasks ask for it by, such as `widget-checkouts`.
        #[cilog(rule = "double_quoted")]
        name: &'a str,
        /// Where the task finds it.
        path: &'a str,
    },
    /// The image is downloaded from another task.
    #[non_exhaustive]
    ImageDownloading {
        /// The name of the image's artifact, such as `public/image.tar`.
        #[cilog(rule = "double_quoted")]
        artifact: &'a str,
        /// The task that made the image, not this one.
        task_id: &'a str,
    },
    /// How much of the image has arrived.
    #[non_exhaustive]
    ImageProgress {
        /// From 0 to 100.
        percent: f64,
    },
    /// All of the image has arrived.
    #[non_exhaustive]
    ImageDownloaded,
    /// The size of the download.
    #[non_exhaustive]
    ImageSize {
        /// The log's figure in `mb`, before the image is decompressed.
        megabytes: f64,
    },
    /// A download failed.
    #[non_exhaustive]
    ImageDownloadFailed {
        /// The name of the image's artifact, such as `public/image.tar`.
        #[cilog(rule = "double_quoted")]
        artifact: &'a str,
        /// The task that made the image, not this one.
        task_id: &'a str,
        /// The error, without the note on the next attempt.
        #[cilog(rule = "before_next_attempt")]
        reason: &'a str,
        /// The wait before the next attempt. `None` if the line announces none.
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
        /// The name of the image's artifact, such as `public/image.tar`.
        #[cilog(rule = "single_quoted")]
        artifact: &'a str,
        /// The task that made the image, not this one.
        task_id: &'a str,
        /// Docker's ID for it, such as `sha256:0a1b2c3d`.
        image_id: &'a str,
    },
    /// An artifact was not there to upload, which does not fail the task.
    #[non_exhaustive]
    ArtifactMissing {
        /// The artifact's name, such as `public/report.txt`.
        #[cilog(rule = "double_quoted")]
        name: &'a str,
        /// Where in the container it was looked for.
        #[cilog(rule = "missing_path")]
        path: &'a str,
        /// The error after the path, if the line gives one.
        reason: Option<&'a str>,
    },
    /// docker-worker stopped the task at its time limit.
    #[non_exhaustive]
    TaskTimedOut {
        /// The time that the task was allowed, in whole seconds.
        limit: Duration,
    },
    /// The task was cancelled from outside.
    #[non_exhaustive]
    TaskCancelled,
    /// docker-worker gave the task up.
    #[non_exhaustive]
    TaskAborted {
        /// A code, such as `worker-shutdown`.
        #[cilog(rule = "name")]
        reason: &'a str,
    },
    /// docker-worker could not set the container up.
    #[non_exhaustive]
    SetupFailed {
        /// The whole message, from its first word.
        reason: &'a str,
    },
    /// docker-worker's verdict.
    #[non_exhaustive]
    TaskCompleted {
        /// `Successful` or `Unsuccessful` in the log.
        status: Status,
        /// The container's, or -1 for a timeout or an error of the worker's.
        exit_code: i64,
        /// It includes getting the image.
        #[cilog(rule = "seconds")]
        took: Duration,
    },
    /// Any other line of the worker's, such as a later line of a command.
    Notice(&'a str),
}
