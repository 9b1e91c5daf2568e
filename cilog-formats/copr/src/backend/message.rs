//! Everything that the worker says, in the order of a build.

use std::time::Duration;

use cilog_core::{Json, Record, Timestamp, Value};

use super::{BuildJob, BuiltPackage, Fault, Liveness, Verdict, Vm};

/// What a record says.
///
/// In an error, `reason` is the text on the first line and `details` is the lines below it.
/// `origin` is the `file:line` of Copr's own code that raised it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "copr.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// The worker takes the build.
    #[non_exhaustive]
    Starting,
    /// Looks for a repository's metadata, at a path or a URL.
    #[non_exhaustive]
    CheckingRepository { path: &'a str },
    /// A repository that the build needs is not there yet.
    #[non_exhaustive]
    WaitingForRepository { repository: &'a str },
    /// How long the rpmeta service expects the build to take.
    #[non_exhaustive]
    Prediction { predicted: Duration, package: &'a str, chroot: &'a str, advice: &'a str },
    /// Anything else about rpmeta. It never fails a build.
    #[non_exhaustive]
    Rpmeta { note: &'a str },
    /// The wait for a builder begins.
    #[non_exhaustive]
    VmAllocationStarted,
    /// Asks for a builder. Older logs do not describe it.
    #[non_exhaustive]
    VmRequested { vm: Option<Vm<'a>> },
    /// The build has its builder.
    #[non_exhaustive]
    VmAllocated { vm: Vm<'a> },
    /// Opens the SSH connection to the builder.
    #[non_exhaustive]
    Connecting,
    /// Checks that the builder is fit for use.
    #[non_exhaustive]
    CheckingBuilder,
    /// The version of `copr-rpmbuild` on the builder.
    #[non_exhaustive]
    BuilderVersion { version: &'a str },
    /// Runs a command on the builder. Its output, if logged, is the next [`Text`](Self::Text).
    #[non_exhaustive]
    RemoteCommand { command: &'a str },
    /// Writes `build.info`.
    #[non_exhaustive]
    WritingBuildInfo,
    /// The job, as `{"builds": [job]}`. Its `status` is the number of a [`JobStatus`](super::JobStatus): 0 is failure.
    #[non_exhaustive]
    StateSent { state: Json<'a> },
    /// What logs before August 2023 have in place of the first [`StateSent`](Self::StateSent).
    #[non_exhaustive]
    MarkedRunning,
    /// What a retry has in place of the first [`StateSent`](Self::StateSent).
    #[non_exhaustive]
    NotRenotifying,
    /// Announces an event, such as `build.start`, on a message bus.
    #[non_exhaustive]
    BusMessage { bus: &'a str, topic: &'a str },
    /// Starts the build, given its task's `url` or its `build_id`. A source build has no `chroot`.
    #[non_exhaustive]
    RemoteBuild { url: Option<&'a str>, build_id: Option<&'a str>, chroot: Option<&'a str> },
    /// The builder has accepted the build.
    #[non_exhaustive]
    RemoteBuildStarted { stdout: Option<&'a str>, stderr: Option<&'a str> },
    /// Follows the builder's output until the build ends.
    #[non_exhaustive]
    DownloadingLiveLog { attempt: u32 },
    /// Starts `ssh` or `rsync`.
    #[non_exhaustive]
    ProcessStarted { command: &'a str },
    /// Whether the builder still answers, where the log says so plainly.
    #[non_exhaustive]
    LivenessProbe {
        #[cilog(rule = "liveness")]
        status: Option<Liveness>,
    },
    /// A routine poll. It does not mean that anyone cancelled.
    #[non_exhaustive]
    CancelCheck,
    /// Where the user can log in to the builder.
    #[non_exhaustive]
    UserSsh { host: &'a str },
    /// The builder is kept for the user, and no packages are fetched.
    #[non_exhaustive]
    KeepingBuilder,
    /// When a builder that is kept for the user goes away.
    #[non_exhaustive]
    BuilderExpiry {
        #[cilog(with = to_the_minute)]
        expires: Timestamp,
    },
    /// The remote build is over, whether or not it passed.
    #[non_exhaustive]
    DownloadingResults,
    /// Copies the results. Logs before June 2020 have the `job` and no `destination`.
    #[non_exhaustive]
    RsyncStarted {
        source: &'a str,
        destination: Option<&'a str>,
        #[cilog(rule = "build_job")]
        job: Option<BuildJob<'a>>,
    },
    /// The results are copied.
    #[non_exhaustive]
    RsyncFinished,
    /// Gives the builder back.
    #[non_exhaustive]
    VmReleased,
    /// Looks for the file that a builder leaves when the build passed.
    #[non_exhaustive]
    CheckingSuccess,
    /// Signs the packages in `path`. Logs before June 2020 have the `job` and no `task_id`.
    #[non_exhaustive]
    SigningStarted {
        task_id: Option<&'a str>,
        #[cilog(rule = "build_job")]
        job: Option<BuildJob<'a>>,
        path: &'a str,
    },
    /// Calls the signing tool.
    #[non_exhaustive]
    SignCommand {
        #[cilog(rule = "called_command")]
        command: &'a str,
        attempt: u32,
    },
    /// One package is signed.
    #[non_exhaustive]
    RpmSigned { path: &'a str },
    /// All packages are signed.
    #[non_exhaustive]
    SigningFinished,
    /// Adds the build's directory to the repository at `url`.
    #[non_exhaustive]
    UpdatingRepository {
        directory: &'a str,
        #[cilog(rule = "repository_url")]
        url: &'a str,
        #[cilog(rule = "python_true")]
        auto_create_repo: bool,
    },
    /// A request to Pulp, which stores some projects' packages.
    #[non_exhaustive]
    Pulp { operation: &'a str },
    /// File `number` of `total` is in Pulp.
    #[non_exhaustive]
    PulpUploaded { number: u32, total: u32, path: &'a str },
    /// Deletes a file that Pulp now holds.
    #[non_exhaustive]
    LocalCopyRemoved {
        #[cilog(rule = "removed_path")]
        path: &'a str,
    },
    /// Runs a command on the backend. A complete log ends on the one that compresses it.
    #[non_exhaustive]
    CommandStarted {
        #[cilog(rule = "started_command")]
        command: &'a str,
        child_pid: &'a str,
    },
    /// A command on the backend ends. `took` is in whole seconds, and a negative code is a signal.
    #[non_exhaustive]
    CommandFinished {
        took: Duration,
        exit_code: i64,
        #[cilog(rule = "bracketed_command")]
        command: &'a str,
        stdout: Option<&'a str>,
        stderr: Option<&'a str>,
    },
    /// A command on the backend ran too long.
    #[non_exhaustive]
    CommandTimedOut {
        #[cilog(rule = "bracketed_command")]
        command: &'a str,
    },
    /// Begins to read what was built.
    #[non_exhaustive]
    ReadingDetails,
    /// Looks for binary packages.
    #[non_exhaustive]
    ListingPackages { path: Option<&'a str> },
    /// The binary packages that were built.
    #[non_exhaustive]
    BuiltPackages {
        #[cilog(rule = "built_package")]
        packages: Vec<BuiltPackage<'a>>,
    },
    /// What was built, as a Python dictionary, which is not JSON.
    #[non_exhaustive]
    BuildDetails {
        #[cilog(rule = "python_dict")]
        details: &'a str,
    },
    /// Looks for the source package.
    #[non_exhaustive]
    ReadingSrpm { path: &'a str },
    /// Where the source package is published.
    #[non_exhaustive]
    SrpmUrl { url: &'a str },
    /// Fetches the project's public key.
    #[non_exhaustive]
    RetrievingPubkey,
    /// The project's public key is published.
    #[non_exhaustive]
    PubkeyAdded { owner: &'a str, project: &'a str, path: &'a str },
    /// The build's result. A build whose results were never downloaded has none.
    #[non_exhaustive]
    BuildFinished {
        build_id: &'a str,
        #[cilog(rule = "python_true")]
        failed: bool,
        timeout: Option<Duration>,
        path: &'a str,
        chroot: &'a str,
    },
    /// The verdict. `took` counts from when the last builder began the job, if any did.
    #[non_exhaustive]
    WorkerFinished { verdict: Verdict, took: Duration },
    /// Compresses a log.
    #[non_exhaustive]
    Compressing { path: &'a str },
    /// The build failed after its download. A [`BackendError`](Self::BackendError) repeats the reason.
    #[non_exhaustive]
    BuildFailed {
        reason: &'a str,
        fault: Option<Fault>,
        origin: Option<&'a str>,
        details: Option<&'a str>,
    },
    /// The error that ends the worker's job.
    #[non_exhaustive]
    BackendError {
        reason: &'a str,
        fault: Option<Fault>,
        origin: Option<&'a str>,
        details: Option<&'a str>,
    },
    /// Someone cancelled the build. The verdict is then a failure.
    #[non_exhaustive]
    Cancelled,
    /// Stops the remote build: for a cancel, but also for a timeout or a dead builder.
    #[non_exhaustive]
    Cancelling,
    /// The remote build has stopped.
    #[non_exhaustive]
    CancelSucceeded,
    /// A job that ended without a status is given that of a failure.
    #[non_exhaustive]
    MarkedFailed,
    /// No builder was allocated, and the worker asks again.
    #[non_exhaustive]
    VmAllocationFailed,
    /// SSH failed, and is tried again after `delay`.
    #[non_exhaustive]
    ConnectionLost {
        attempt: u32,
        delay: Duration,
        reason: &'a str,
        origin: Option<&'a str>,
        details: Option<&'a str>,
    },
    /// Gives up on one builder.
    #[non_exhaustive]
    RetryRequested {
        vm: Option<Vm<'a>>,
        reason: &'a str,
        origin: Option<&'a str>,
        details: Option<&'a str>,
    },
    /// Starts over on another builder.
    #[non_exhaustive]
    Retrying { retry: u32 },
    /// One call of the signing tool failed.
    #[non_exhaustive]
    SignCommandFailed {
        #[cilog(rule = "failed_command")]
        command: &'a str,
        reason: &'a str,
        origin: Option<&'a str>,
        details: Option<&'a str>,
    },
    /// Waits before it calls the signing tool again.
    #[non_exhaustive]
    Sleeping { delay: Duration },
    /// A package could not be signed.
    #[non_exhaustive]
    SigningFailed { path: &'a str, origin: Option<&'a str>, details: Option<&'a str> },
    /// Before June 2020: the build has its builder.
    #[non_exhaustive]
    SettingUpBuilder { host: &'a str },
    /// Before June 2020: labels the results' directory.
    #[non_exhaustive]
    MarkingBuildDir,
    /// Before June 2020: the build starts.
    #[non_exhaustive]
    JobStarted {
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the project's extra packages for the build root.
    #[non_exhaustive]
    PreparingBuildroot {
        #[cilog(rule = "package")]
        packages: Vec<&'a str>,
        chroot: &'a str,
    },
    /// Before June 2020: fetches the package's sources.
    #[non_exhaustive]
    Cloning { repository: &'a str, branch: &'a str, commit: &'a str },
    /// Before June 2020: the source package is made.
    #[non_exhaustive]
    SrpmReady { path: &'a str },
    /// Before June 2020: follows the builder's output until the build ends.
    #[non_exhaustive]
    AttachingToLiveLog { command: &'a str },
    /// Before June 2020: what was built, as a Python dictionary, and mockchain's output.
    #[non_exhaustive]
    BuilderFinished {
        #[cilog(rule = "python_dict")]
        details: &'a str,
        stdout: Option<&'a str>,
    },
    /// Before June 2020: copies the results.
    #[non_exhaustive]
    RetrievalStarted {
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the results are copied.
    #[non_exhaustive]
    RetrievalFinished {
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the build is over, whether or not it passed.
    #[non_exhaustive]
    JobEnded {
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the build passed.
    #[non_exhaustive]
    PackageBuilt { package: &'a str },
    /// Before June 2020: the build failed. `details` holds the builder's output.
    #[non_exhaustive]
    PackageFailed {
        #[cilog(rule = "failed_package")]
        package: &'a str,
        #[cilog(rule = "package_reason")]
        reason: &'a str,
        exit_code: Option<i64>,
        details: Option<&'a str>,
    },
    /// Before June 2020: updates the repository.
    #[non_exhaustive]
    CreatingRepository {
        #[cilog(rule = "listed_owner")]
        owner: &'a str,
        #[cilog(rule = "listed_project")]
        project: &'a str,
        frontend_url: &'a str,
        #[cilog(rule = "listed_path")]
        path: &'a str,
        url: &'a str,
    },
    /// Before June 2020: the repository could not be updated.
    #[non_exhaustive]
    RepositoryFailed { path: &'a str, details: Option<&'a str> },
    /// Anything else, such as a remote command's output. It can be empty.
    Text(&'a str),
}

/// Reads a date and time that has no seconds.
fn to_the_minute(text: &str) -> Option<Timestamp> {
    Timestamp::from_text(&format!("{text}:00"))
}
