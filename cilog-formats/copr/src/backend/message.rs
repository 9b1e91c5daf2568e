//! Everything that the worker says, in the order of a build.

use std::time::Duration;

use cilog_core::{Json, Record, Timestamp, Value};

use super::{BuildJob, BuiltPackage, Fault, Liveness, Verdict, Vm};

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// The worker takes the build.
    #[non_exhaustive]
    Starting,
    /// Looks for a repository's metadata.
    #[non_exhaustive]
    CheckingRepository {
        /// A path on the backend, or a URL.
        path: &'a str,
    },
    /// A repository that the build needs is not there yet.
    #[non_exhaustive]
    WaitingForRepository {
        /// Its id, such as `copr_base`.
        repository: &'a str,
    },
    /// How long the rpmeta service expects the build to take.
    #[non_exhaustive]
    Prediction {
        /// The log gives it in minutes.
        predicted: Duration,
        /// Its name, without a version.
        package: &'a str,
        /// The build's target, such as `fedora-42-x86_64`.
        chroot: &'a str,
        /// What kind of builder that calls for, in free text.
        advice: &'a str,
    },
    /// Anything else about rpmeta. It never fails a build.
    #[non_exhaustive]
    Rpmeta {
        /// Free text, without the leading `rpmeta: `.
        note: &'a str,
    },
    /// The wait for a builder begins.
    #[non_exhaustive]
    VmAllocationStarted,
    /// Asks for a builder.
    #[non_exhaustive]
    VmRequested {
        /// What is asked for. `None` in older logs.
        vm: Option<Vm<'a>>,
    },
    /// The build has its builder.
    #[non_exhaustive]
    VmAllocated {
        /// Its address and name, as far as the log gives them.
        vm: Vm<'a>,
    },
    /// Opens the SSH connection to the builder.
    #[non_exhaustive]
    Connecting,
    /// Checks that the builder is fit for use.
    #[non_exhaustive]
    CheckingBuilder,
    /// The version of `copr-rpmbuild` on the builder.
    #[non_exhaustive]
    BuilderVersion {
        /// Such as `1.4`.
        version: &'a str,
    },
    /// Runs a command on the builder. Its output, if logged, is the next [`Text`](Self::Text).
    #[non_exhaustive]
    RemoteCommand {
        /// A shell command, which can hold a line break inside quotes.
        command: &'a str,
    },
    /// Writes `build.info`.
    #[non_exhaustive]
    WritingBuildInfo,
    /// Reports the job to the frontend.
    #[non_exhaustive]
    StateSent {
        /// `{"builds": [job]}`, whose `status` numbers a [`JobStatus`](super::JobStatus): 0 is failure.
        state: Json<'a>,
    },
    /// What logs before August 2023 have in place of the first [`StateSent`](Self::StateSent).
    #[non_exhaustive]
    MarkedRunning,
    /// What a retry has in place of the first [`StateSent`](Self::StateSent).
    #[non_exhaustive]
    NotRenotifying,
    /// Announces an event on a message bus.
    #[non_exhaustive]
    BusMessage {
        /// As the log words it, such as `fedora-messaging bus`.
        bus: &'a str,
        /// The event, such as `build.start`.
        topic: &'a str,
    },
    /// Starts the build.
    #[non_exhaustive]
    RemoteBuild {
        /// Where the builder fetches its task. `None` without `--task-url`.
        url: Option<&'a str>,
        /// The build's number, which older logs give in place of `url`.
        build_id: Option<&'a str>,
        /// Such as `fedora-42-x86_64`. `None` for a source build.
        chroot: Option<&'a str>,
    },
    /// The builder has accepted the build.
    #[non_exhaustive]
    RemoteBuildStarted {
        /// From the command that started it. `None` if the log breaks off before it.
        stdout: Option<&'a str>,
        /// From the same command. `None` if the log breaks off before it.
        stderr: Option<&'a str>,
    },
    /// Follows the builder's output until the build ends.
    #[non_exhaustive]
    DownloadingLiveLog {
        /// Counts from 1.
        attempt: u32,
    },
    /// Starts `ssh` or `rsync`.
    #[non_exhaustive]
    ProcessStarted {
        /// A shell command, which can hold a line break inside quotes.
        command: &'a str,
    },
    /// Checks whether the builder still answers.
    #[non_exhaustive]
    LivenessProbe {
        /// `None` where the log has only a `Status:`, whose meaning is unclear.
        #[cilog(rule = "liveness")]
        status: Option<Liveness>,
    },
    /// A routine poll. It does not mean that anyone cancelled.
    #[non_exhaustive]
    CancelCheck,
    /// Where the user can log in to the builder.
    #[non_exhaustive]
    UserSsh {
        /// The builder's address, without `root@`.
        host: &'a str,
    },
    /// The builder is kept for the user, and no packages are fetched.
    #[non_exhaustive]
    KeepingBuilder,
    /// When a builder that is kept for the user goes away.
    #[non_exhaustive]
    BuilderExpiry {
        /// To the minute. The log names no zone, so it is read as UTC.
        #[cilog(with = to_the_minute)]
        expires: Timestamp,
    },
    /// The remote build is over, whether or not it passed.
    #[non_exhaustive]
    DownloadingResults,
    /// Copies the results.
    #[non_exhaustive]
    RsyncStarted {
        /// The builder's directory, as `user@host:path`.
        source: &'a str,
        /// A directory on the backend. `None` before June 2020.
        destination: Option<&'a str>,
        /// Only before June 2020, in place of `destination`.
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
    /// Signs the packages.
    #[non_exhaustive]
    SigningStarted {
        /// Such as `1234-fedora-42-x86_64`. `None` before June 2020.
        task_id: Option<&'a str>,
        /// Only before June 2020, in place of `task_id`.
        #[cilog(rule = "build_job")]
        job: Option<BuildJob<'a>>,
        /// The chroot's directory of results, on the backend.
        path: &'a str,
    },
    /// Calls the signing tool.
    #[non_exhaustive]
    SignCommand {
        /// With its arguments, without the quotes around it.
        #[cilog(rule = "called_command")]
        command: &'a str,
        /// Counts from 1 for each command.
        attempt: u32,
    },
    /// One package is signed.
    #[non_exhaustive]
    RpmSigned {
        /// The RPM file, on the backend.
        path: &'a str,
    },
    /// All packages are signed.
    #[non_exhaustive]
    SigningFinished,
    /// Adds the build to a repository.
    #[non_exhaustive]
    UpdatingRepository {
        /// The build's, by name alone, such as `00001234-widget`.
        directory: &'a str,
        /// Where the repository is published.
        #[cilog(rule = "repository_url")]
        url: &'a str,
        /// False if the project's owner updates the published repository by hand.
        #[cilog(rule = "python_true")]
        auto_create_repo: bool,
    },
    /// A request to Pulp, which stores some projects' packages.
    #[non_exhaustive]
    Pulp {
        /// Free text, without the leading `Pulp: `.
        operation: &'a str,
    },
    /// One file is in Pulp.
    #[non_exhaustive]
    PulpUploaded {
        /// Its place in the count, such as the 2 of `[2/5]`.
        number: u32,
        /// How many files there are to upload.
        total: u32,
        /// The file, such as `widget-1.0-1.fc42.x86_64.rpm`.
        path: &'a str,
    },
    /// Deletes a file that Pulp now holds.
    #[non_exhaustive]
    LocalCopyRemoved {
        /// Where it was on the backend.
        #[cilog(rule = "removed_path")]
        path: &'a str,
    },
    /// Runs a command on the backend. A complete log ends on the one that compresses it.
    #[non_exhaustive]
    CommandStarted {
        /// With its arguments, without the quotes around it.
        #[cilog(rule = "started_command")]
        command: &'a str,
        /// The command's process, not the worker's.
        child_pid: &'a str,
    },
    /// A command on the backend ends.
    #[non_exhaustive]
    CommandFinished {
        /// In whole seconds.
        took: Duration,
        /// Negative for a signal, and 124 after a timeout.
        exit_code: i64,
        /// With its arguments, without the brackets around it.
        #[cilog(rule = "bracketed_command")]
        command: &'a str,
        /// `None` unless the command failed.
        stdout: Option<&'a str>,
        /// `None` if the command passed, or the log breaks off before it.
        stderr: Option<&'a str>,
    },
    /// A command on the backend ran too long.
    #[non_exhaustive]
    CommandTimedOut {
        /// With its arguments, without the brackets around it.
        #[cilog(rule = "bracketed_command")]
        command: &'a str,
    },
    /// Begins to read what was built.
    #[non_exhaustive]
    ReadingDetails,
    /// Looks for binary packages.
    #[non_exhaustive]
    ListingPackages {
        /// The build's directory of results. `None` if the line names none.
        path: Option<&'a str>,
    },
    /// The binary packages that were built.
    #[non_exhaustive]
    BuiltPackages {
        /// Empty if the log's list is `[]`.
        #[cilog(rule = "built_package")]
        packages: Vec<BuiltPackage<'a>>,
    },
    /// What was built.
    #[non_exhaustive]
    BuildDetails {
        /// A Python dictionary, which is not JSON.
        #[cilog(rule = "python_dict")]
        details: &'a str,
    },
    /// Looks for the source package.
    #[non_exhaustive]
    ReadingSrpm {
        /// The directory that holds it, not the file.
        path: &'a str,
    },
    /// Where the source package is published.
    #[non_exhaustive]
    SrpmUrl {
        /// That of the `.src.rpm` file itself.
        url: &'a str,
    },
    /// Fetches the project's public key.
    #[non_exhaustive]
    RetrievingPubkey,
    /// The project's public key is published.
    #[non_exhaustive]
    PubkeyAdded {
        /// A user, or a group if it begins with `@`.
        owner: &'a str,
        /// Its name, without the owner.
        project: &'a str,
        /// The key's file, on the backend.
        path: &'a str,
    },
    /// The build's result. A build whose results were never downloaded has none.
    #[non_exhaustive]
    BuildFinished {
        /// The build's number, without the zeros that pad it in paths.
        build_id: &'a str,
        /// True also if the package built but could not be signed or published.
        #[cilog(rule = "python_true")]
        failed: bool,
        /// The build's time limit, whether or not it was reached. `None` if the log says so.
        timeout: Option<Duration>,
        /// The project's directory of results, not the build's.
        path: &'a str,
        /// Such as `fedora-42-x86_64`, or `srpm-builds` for a source build.
        chroot: &'a str,
    },
    /// The verdict.
    #[non_exhaustive]
    WorkerFinished {
        /// For this one chroot. A cancelled build is a failed one.
        verdict: Verdict,
        /// From when the last builder began the job, or from the worker's start if none did.
        took: Duration,
    },
    /// Compresses a log.
    #[non_exhaustive]
    Compressing {
        /// The log's file, before it gains `.gz`.
        path: &'a str,
    },
    /// The build failed after its download. A [`BackendError`](Self::BackendError) repeats the reason.
    #[non_exhaustive]
    BuildFailed {
        /// The text on the first line, without Copr's prefixes and `origin`.
        reason: &'a str,
        /// `None` if `reason` is not one that Copr has fixed words for.
        fault: Option<Fault>,
        /// The `file:line` of Copr's own code that raised it, if the log says.
        origin: Option<&'a str>,
        /// The lines below the first. `None` if there are none.
        details: Option<&'a str>,
    },
    /// The error that ends the worker's job.
    #[non_exhaustive]
    BackendError {
        /// The text on the first line, without Copr's prefix and `origin`.
        reason: &'a str,
        /// `None` if `reason` is not one that Copr has fixed words for.
        fault: Option<Fault>,
        /// The `file:line` of Copr's own code that raised it, if the log says.
        origin: Option<&'a str>,
        /// The lines below the first. `None` if there are none.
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
    /// SSH failed, and is tried again.
    #[non_exhaustive]
    ConnectionLost {
        /// The number of the one that failed.
        attempt: u32,
        /// The wait before the next, which the log gives in seconds.
        delay: Duration,
        /// The rest of the first line, without `origin`. It can be empty.
        reason: &'a str,
        /// The `file:line` of Copr's own code that raised it, if the log says.
        origin: Option<&'a str>,
        /// The lines below the first, if any, such as the output of `ssh`.
        details: Option<&'a str>,
    },
    /// Gives up on one builder.
    #[non_exhaustive]
    RetryRequested {
        /// The builder. `None` if the log describes it in an unknown form.
        vm: Option<Vm<'a>>,
        /// The rest of the first line, without `origin`. It can be empty.
        reason: &'a str,
        /// The `file:line` of Copr's own code that raised it, if the log says.
        origin: Option<&'a str>,
        /// The lines below the first. `None` if there are none.
        details: Option<&'a str>,
    },
    /// Starts over on another builder.
    #[non_exhaustive]
    Retrying {
        /// Counts from 1, which is the second attempt.
        retry: u32,
    },
    /// One call of the signing tool failed.
    #[non_exhaustive]
    SignCommandFailed {
        /// With its arguments, without the quotes around it.
        #[cilog(rule = "failed_command")]
        command: &'a str,
        /// The first line of the tool's error output. It can be empty.
        reason: &'a str,
        /// The `file:line` of Copr's own code that raised it, if the log says.
        origin: Option<&'a str>,
        /// The lines below the first. `None` if there are none.
        details: Option<&'a str>,
    },
    /// Waits before it calls the signing tool again.
    #[non_exhaustive]
    Sleeping {
        /// The log gives it in seconds.
        delay: Duration,
    },
    /// A package could not be signed.
    #[non_exhaustive]
    SigningFailed {
        /// The RPM file, on the backend.
        path: &'a str,
        /// The `file:line` of Copr's own code that raised it, if the log says.
        origin: Option<&'a str>,
        /// The lines below the first. `None` if there are none.
        details: Option<&'a str>,
    },
    /// Before June 2020: the build has its builder.
    #[non_exhaustive]
    SettingUpBuilder {
        /// Its address, such as `192.0.2.7`.
        host: &'a str,
    },
    /// Before June 2020: labels the results' directory.
    #[non_exhaustive]
    MarkingBuildDir,
    /// Before June 2020: the build starts.
    #[non_exhaustive]
    JobStarted {
        /// The build's number, project and sources.
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the project's extra packages for the build root.
    #[non_exhaustive]
    PreparingBuildroot {
        /// Their names. It is often empty.
        #[cilog(rule = "package")]
        packages: Vec<&'a str>,
        /// The build's target, such as `fedora-22-x86_64`.
        chroot: &'a str,
    },
    /// Before June 2020: fetches the package's sources.
    #[non_exhaustive]
    Cloning {
        /// Its path in dist-git, as `owner/project/package`.
        repository: &'a str,
        /// Such as `f22`, even where the log labels it as the hash.
        branch: &'a str,
        /// The hash, even where the log labels it as the branch.
        commit: &'a str,
    },
    /// Before June 2020: the source package is made.
    #[non_exhaustive]
    SrpmReady {
        /// The `.src.rpm` file, on the builder.
        path: &'a str,
    },
    /// Before June 2020: follows the builder's output until the build ends.
    #[non_exhaustive]
    AttachingToLiveLog {
        /// The shell command that does so, such as a `tail -F`.
        command: &'a str,
    },
    /// Before June 2020: the builder's work is done.
    #[non_exhaustive]
    BuilderFinished {
        /// What was built, as a Python dictionary, which is not JSON.
        #[cilog(rule = "python_dict")]
        details: &'a str,
        /// The output of mockchain. `None` if no `stdout:` line follows.
        stdout: Option<&'a str>,
    },
    /// Before June 2020: copies the results.
    #[non_exhaustive]
    RetrievalStarted {
        /// The build's number, project and sources.
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the results are copied.
    #[non_exhaustive]
    RetrievalFinished {
        /// The build's number, project and sources.
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the build is over, whether or not it passed.
    #[non_exhaustive]
    JobEnded {
        /// The build's number, project and sources.
        #[cilog(rule = "build_job")]
        job: BuildJob<'a>,
    },
    /// Before June 2020: the build passed.
    #[non_exhaustive]
    PackageBuilt {
        /// Its name, such as `widget`.
        package: &'a str,
    },
    /// Before June 2020: the build failed.
    #[non_exhaustive]
    PackageFailed {
        /// Its name, such as `widget`.
        #[cilog(rule = "failed_package")]
        package: &'a str,
        /// The error, on one line, up to the return code or the output.
        #[cilog(rule = "package_reason")]
        reason: &'a str,
        /// That of the command on the builder. `None` if the log gives no number.
        exit_code: Option<i64>,
        /// The builder's output, with labels such as `stdout:`. `None` if nothing follows.
        details: Option<&'a str>,
    },
    /// Before June 2020: updates the repository.
    #[non_exhaustive]
    CreatingRepository {
        /// A user, or a group if it begins with `@`.
        #[cilog(rule = "listed_owner")]
        owner: &'a str,
        /// Its name, without the owner.
        #[cilog(rule = "listed_project")]
        project: &'a str,
        /// The address of Copr's web site.
        frontend_url: &'a str,
        /// The repository's directory, on the backend.
        #[cilog(rule = "listed_path")]
        path: &'a str,
        /// Where the repository is published.
        url: &'a str,
    },
    /// Before June 2020: the repository could not be updated.
    #[non_exhaustive]
    RepositoryFailed {
        /// Its directory, on the backend.
        path: &'a str,
        /// The lines below the first, if any, such as a Python traceback.
        details: Option<&'a str>,
    },
    /// Anything else, such as a remote command's output. It can be empty.
    Text(&'a str),
}

/// Reads a date and time that has no seconds.
fn to_the_minute(text: &str) -> Option<Timestamp> {
    Timestamp::from_text(&format!("{text}:00"))
}
