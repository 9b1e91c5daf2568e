//! Everything that can follow a timestamp.

use std::time::Duration;

use cilog_core::{Record, Timestamp};

use crate::convert::unescape;
use crate::{Access, BackgroundStatus, DockerSide, Hook, Runtime, StepResult};

/// What the runner, one of GitHub's own actions or the job wrote.
///
/// A variant tells the shape of a message, not its author: a job can print nearly any of them.
/// No message states the job's result.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
#[repr(u64)] // A tag of one byte is slow to move.
pub enum Message<'a> {
    // Steps and groups
    /// Opens the group that heads a step, inner step or hook, or a script's own group of such a title.
    #[non_exhaustive]
    Run {
        /// The action, such as `example/setup@v2`, or the script's first line.
        command: &'a str,
    },
    /// The command that runs a script step.
    #[non_exhaustive]
    Shell {
        /// Such as `/bin/sh -e {0}`, where `{0}` stands for the script's file.
        #[cilog(rule = "shell_command")]
        command: &'a str,
    },
    /// `with:`, which a step's inputs follow as [`KeyValue`](Self::KeyValue)s.
    #[non_exhaustive]
    Inputs,
    /// `env:`, which a step's variables follow as [`KeyValue`](Self::KeyValue)s.
    #[non_exhaustive]
    Environment,
    /// An indented `name: value`: an input or a variable inside a header, and mere output elsewhere.
    #[non_exhaustive]
    KeyValue {
        /// Without the indent, such as `fetch-depth`.
        #[cilog(rule = "key")]
        name: &'a str,
        /// It can be empty or span lines.
        value: &'a str,
    },
    /// Opens a fold, which need not ever be closed.
    #[non_exhaustive]
    Group {
        /// It can be empty, begin with a space or span lines.
        title: &'a str,
    },
    /// Closes a fold, if one is open.
    #[non_exhaustive]
    EndGroup,
    /// An action's post step starts. The log does not say whose.
    #[non_exhaustive]
    PostStep,
    /// A self-hosted runner is about to run a hook.
    #[non_exhaustive]
    JobHook {
        /// Whether it runs before the job or after it.
        hook: Hook,
    },
    /// A step inside a composite action starts.
    #[non_exhaustive]
    InnerStepStarted {
        /// The first line of its display name, with escapes such as `%3B` decoded.
        #[cilog(rule = "escaped", with = unescape)]
        name: String,
        /// Its dotted path, such as `tools.fetch`, which pairs it with its end.
        #[cilog(rule = "step_id")]
        id: &'a str,
    },
    /// It ends.
    #[non_exhaustive]
    InnerStepFinished {
        /// Its dotted path, which pairs it with its start.
        #[cilog(rule = "step_id")]
        id: &'a str,
        /// Its result before `continue-on-error` applies.
        #[cilog(with = StepResult::parse)]
        outcome: StepResult,
        /// Its result after `continue-on-error` applies.
        #[cilog(with = StepResult::parse)]
        conclusion: StepResult,
        /// How long it ran, to the millisecond.
        #[cilog(rule = "milliseconds", with = cilog_core::units::milliseconds)]
        took: Duration,
    },
    /// The job waits for background steps.
    #[non_exhaustive]
    BackgroundWaiting {
        /// At least one. A name that holds `, ` is read as two.
        #[cilog(rule = "step_name")]
        names: Vec<&'a str>,
    },
    /// The job stops background steps.
    #[non_exhaustive]
    BackgroundCancelling {
        /// At least one. A name that holds `, ` is read as two.
        #[cilog(rule = "step_name")]
        names: Vec<&'a str>,
    },
    /// The wait or the cancelling is over.
    #[non_exhaustive]
    BackgroundFinished,
    /// How a background step ended, after `BackgroundFinished`; mere output elsewhere.
    #[non_exhaustive]
    BackgroundResult {
        /// Without the indent. It never holds a colon.
        #[cilog(rule = "background_name")]
        name: &'a str,
        /// Whether it succeeded, failed or was cancelled.
        #[cilog(rule = "background_status")]
        status: BackgroundStatus,
    },
    /// A program that the runner starts.
    #[non_exhaustive]
    RunnerCommand {
        /// With its arguments, such as `/usr/bin/docker pull example.com/db:9`.
        command: &'a str,
    },
    /// A program that an action starts.
    #[non_exhaustive]
    ActionCommand {
        /// With its arguments, such as `/usr/bin/make all`.
        command: &'a str,
    },
    /// A raw `::name::value`, which is either an echo or had no effect.
    #[non_exhaustive]
    WorkflowCommand {
        /// One that the runner knows, such as `set-output`.
        #[cilog(rule = "command_name")]
        name: &'a str,
        /// Unsplit, such as `file=a.c,line=3`. `None` if `::` follows the name at once.
        properties: Option<&'a str>,
        /// What follows the second `::`, with any escapes left in. It can be empty.
        value: &'a str,
    },
    /// Problem matchers start to turn output into annotations. Only old runners say so.
    #[non_exhaustive]
    MatchersAdded {
        /// At least one, each without its quotes.
        #[cilog(rule = "matcher")]
        names: Vec<&'a str>,
    },
    /// They stop.
    #[non_exhaustive]
    MatchersRemoved {
        /// At least one, each without its quotes.
        #[cilog(rule = "matcher")]
        names: Vec<&'a str>,
    },
    /// The next action asks for a version of Node.js that is on its way out.
    #[non_exhaustive]
    NodeDeprecated {
        /// The major version alone, such as `20`.
        #[cilog(rule = "node_version")]
        version: &'a str,
    },

    // Failures and annotations
    /// A script step fails, though the job may tolerate it.
    #[non_exhaustive]
    ProcessExited {
        /// `None` where a mask hides it. It can be negative on Windows.
        exit_code: Option<i64>,
    },
    /// An action reports that a program it ran failed.
    #[non_exhaustive]
    ProgramFailed {
        /// A program's path or a whole command line, without the quotes.
        #[cilog(rule = "program")]
        command: &'a str,
        /// The program's, not the action's.
        exit_code: i64,
    },
    /// An action fails. Runners stopped saying so in 2020.
    #[non_exhaustive]
    ActionFailed {
        /// Whether Node.js or Docker ran it.
        runtime: Runtime,
        /// That of the action's process or container.
        exit_code: i64,
    },
    /// A step reaches its own time limit.
    #[non_exhaustive]
    StepTimedOut {
        /// Whether the message calls it a background step.
        background: bool,
        /// The step's. `None` in older logs and inside a composite action.
        #[cilog(rule = "timed_out_name")]
        name: Option<&'a str>,
        /// In whole minutes. `None` in older logs and inside a composite action.
        limit: Option<Duration>,
    },
    /// The job is stopped: by a person, by another job or by the job's time limit.
    #[non_exhaustive]
    Cancelled,
    /// The runner or its machine is going down.
    #[non_exhaustive]
    RunnerShutdown {
        /// The machine's name. `None` if the runner only reports a signal.
        #[cilog(rule = "quoted")]
        host: Option<&'a str>,
    },
    /// A container hook fails, often only because its step did.
    #[non_exhaustive]
    ContainerHookFailed,
    /// The runner cannot start a step's program.
    #[non_exhaustive]
    StartFailed,
    /// Any other error annotation. A passing job may have some.
    #[non_exhaustive]
    Error {
        /// The text alone, without the annotation's file, line or title. It can span lines.
        #[cilog(rule = "body")]
        message: &'a str,
    },
    /// A warning annotation.
    #[non_exhaustive]
    Warning {
        /// The text alone, without the annotation's file, line or title. It can span lines.
        #[cilog(rule = "body")]
        message: &'a str,
    },
    /// A notice annotation.
    #[non_exhaustive]
    Notice {
        /// The text alone, without the annotation's file, line or title. It can span lines.
        #[cilog(rule = "body")]
        message: &'a str,
    },

    // With step debugging on
    /// The job, a step or an inner step starts.
    #[non_exhaustive]
    ScopeStarted {
        /// As the workflow names it, such as `Build`.
        name: &'a str,
    },
    /// It ends.
    #[non_exhaustive]
    ScopeFinished {
        /// Pairs it with its start.
        name: &'a str,
    },
    /// The runner evaluates whether to run a step.
    #[non_exhaustive]
    StepCondition {
        /// The step's, not the text of its condition.
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// A condition, or any other expression, comes out true or false.
    #[non_exhaustive]
    ConditionResult {
        /// Whether the result is `true`. One that is no boolean is a [`Debug`](Self::Debug).
        holds: bool,
    },
    /// An action ends, well or badly.
    #[non_exhaustive]
    ActionExited {
        /// Whether Node.js or Docker ran it.
        runtime: Runtime,
        /// That of the action's process or container, even if it is 0.
        exit_code: i64,
    },
    /// Any other debug message.
    #[non_exhaustive]
    Debug {
        /// What follows `##[debug]`. It can be empty.
        #[cilog(rule = "body")]
        message: &'a str,
    },

    // The queue
    /// A part of the service's work before the job starts.
    #[non_exhaustive]
    SectionStarted {
        /// Such as `Prepare job lint`.
        name: &'a str,
    },
    /// It ends.
    #[non_exhaustive]
    SectionFinished {
        /// Pairs it with its start.
        name: &'a str,
    },
    /// The service works out the job's settings.
    #[non_exhaustive]
    EvaluatingJob {
        /// The job that is created. `None` on a line that evaluates a setting.
        #[cilog(rule = "quoted")]
        name: Option<&'a str>,
    },
    /// The labels that a runner must have.
    #[non_exhaustive]
    RequestedLabels {
        /// At least one, such as `self-hosted` or `arm64`.
        #[cilog(rule = "label")]
        labels: Vec<&'a str>,
    },
    /// Names the workflow that defines the job.
    #[non_exhaustive]
    JobDefined {
        /// With its owner and repository, such as `example/widget/.github/workflows/ci.yml`.
        #[cilog(rule = "workflow")]
        path: &'a str,
        /// What follows the `@`, such as `refs/heads/main`.
        reference: &'a str,
    },
    /// The job is queued.
    #[non_exhaustive]
    WaitingForRunner,
    /// A runner takes the job.
    #[non_exhaustive]
    RunnerAssigned {
        /// Whether the message calls it a hosted runner.
        hosted: bool,
        /// The runner's, without a suffix such as ` (organization)`.
        #[cilog(rule = "assigned_name")]
        name: &'a str,
    },

    // Setting up
    /// The runner's version.
    #[non_exhaustive]
    RunnerVersion {
        /// Such as `2.300.1`.
        #[cilog(rule = "quoted")]
        version: &'a str,
    },
    /// The runner's name.
    #[non_exhaustive]
    RunnerName {
        /// Such as `builder-7`. It need not be that of its machine.
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The runner's group.
    #[non_exhaustive]
    RunnerGroup {
        /// Without the quotes, such as `large`.
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The runner's machine.
    #[non_exhaustive]
    MachineName {
        /// Its name, such as `rack-3`.
        #[cilog(rule = "quoted")]
        host: &'a str,
    },
    /// Names the provisioner of a hosted runner.
    #[non_exhaustive]
    ComputeAgent,
    /// The image of a hosted runner.
    #[non_exhaustive]
    Image {
        /// Such as `ubuntu-22.04`. It begins with `ubuntu`, `windows` or `macos`.
        #[cilog(rule = "image_name")]
        name: &'a str,
    },
    /// The version of what the open group names: the provisioner, the image or an action's package.
    #[non_exhaustive]
    ComponentVersion {
        /// One word that begins with a digit, such as `20250102.1.0`.
        version: &'a str,
    },
    /// The commit of the provisioner or of an action's package, not of what the job builds.
    #[non_exhaustive]
    ComponentCommit {
        /// 40 or 64 hex digits.
        commit: &'a str,
    },
    /// When the provisioner was built.
    #[non_exhaustive]
    BuildDate {
        /// A date with its time of day.
        built: Timestamp,
    },
    /// The hosted machine.
    #[non_exhaustive]
    Worker {
        /// A GUID, without its braces.
        #[cilog(rule = "worker_id")]
        id: &'a str,
    },
    /// Where the hosted machine is.
    #[non_exhaustive]
    Region {
        /// An Azure region, such as `westeurope`.
        name: &'a str,
    },
    /// The list of what the image holds.
    #[non_exhaustive]
    ImageSoftware {
        /// A web page about this version of the image.
        url: &'a str,
    },
    /// The image's release notes.
    #[non_exhaustive]
    ImageRelease {
        /// A web page about this version of the image.
        url: &'a str,
    },
    /// What the job's token may do.
    #[non_exhaustive]
    Permission {
        /// One capitalised word, such as `PullRequests`.
        scope: &'a str,
        /// Whether it may write there, or only read.
        access: Access,
    },
    /// Whose secrets the job gets.
    #[non_exhaustive]
    SecretSource {
        /// Such as `Actions` or `Dependabot`, or the word `None`.
        name: &'a str,
    },
    /// What the job may do with the cache.
    #[non_exhaustive]
    CacheMode {
        /// Such as `read`.
        name: &'a str,
    },
    /// The runner makes the workspace.
    #[non_exhaustive]
    PrepareDirectory,
    /// The runner gathers actions. This recurs before a local composite action.
    #[non_exhaustive]
    PrepareActions,
    /// The runner asks where the actions are.
    #[non_exhaustive]
    ResolveActions,
    /// An action, and the commit that its reference resolved to.
    #[non_exhaustive]
    DownloadAction {
        /// Its owner and repository, such as `example/setup`.
        #[cilog(rule = "action")]
        name: &'a str,
        /// The tag, branch or commit that was asked for, such as `v2`.
        reference: &'a str,
        /// 40 or 64 hex digits. `None` in old logs, and where a mask hides any of them.
        commit: Option<&'a str>,
    },
    /// Opens the group of an action that comes as a package.
    #[non_exhaustive]
    DownloadActionPackage {
        /// Its owner and repository, such as `example/setup`.
        #[cilog(rule = "action")]
        name: &'a str,
        /// The version that was asked for, such as `v2`.
        reference: &'a str,
    },
    /// Opens the group that pulls a container action's image.
    #[non_exhaustive]
    PullActionImage {
        /// The image's, such as `example.com/lint:3`.
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// Opens the group that builds a container action's image.
    #[non_exhaustive]
    BuildActionImage {
        /// The Dockerfile, on the runner's machine.
        #[cilog(rule = "quoted")]
        path: &'a str,
    },
    /// The digest of an action's package, or of an image that Docker pulled.
    #[non_exhaustive]
    Digest {
        /// 64 hex digits, without `sha256:`.
        sha256: &'a str,
    },
    /// The called workflow that defines the job.
    #[non_exhaustive]
    ReusableWorkflow {
        /// With its owner and repository, such as `example/ci/.github/workflows/test.yml`.
        #[cilog(rule = "workflow")]
        path: &'a str,
        /// What follows the `@`, such as `refs/tags/v1`.
        reference: &'a str,
        /// 40 or 64 hex digits. `None` if the line has none, or a mask hides any of them.
        commit: Option<&'a str>,
    },
    /// The job's name.
    #[non_exhaustive]
    JobName {
        /// With its matrix values, such as `test (stable)`.
        name: &'a str,
    },
    /// The version of Docker's API.
    #[non_exhaustive]
    DockerApi {
        /// Whether it is the daemon's or the client's.
        #[cilog(rule = "docker_side")]
        side: DockerSide,
        /// Such as `1.43`.
        #[cilog(rule = "quoted")]
        version: &'a str,
    },
    /// A service container is ready, or the runner waits to check it again.
    #[non_exhaustive]
    ServiceHealth {
        /// The service's, such as `db`, not its container's.
        #[cilog(rule = "service")]
        name: &'a str,
        /// False while it is still starting.
        healthy: bool,
        /// Until the next check, in whole seconds. `None` once it is healthy.
        wait: Option<Duration>,
    },

    // GitHub's own actions
    /// actions/checkout starts on a repository.
    #[non_exhaustive]
    Checkout {
        /// Its owner and name, such as `example/widget`.
        repository: &'a str,
    },
    /// Where it puts the repository.
    #[non_exhaustive]
    WorkingDirectory {
        /// As the job's machine writes it, without the quotes.
        #[cilog(rule = "quoted")]
        path: &'a str,
    },
    /// The branch or other reference that Git has switched to.
    #[non_exhaustive]
    CheckoutRef {
        /// Such as `main` or `refs/tags/v1`. It can also be a commit.
        #[cilog(rule = "quoted")]
        reference: &'a str,
    },
    /// A commit alone on a line, which is how actions/checkout ends. Any program can print one.
    #[non_exhaustive]
    CommitHash {
        /// 40 or 64 hex digits, without any quotes or `commit ` before them. 64 bare digits are [`Text`](Self::Text).
        commit: &'a str,
    },
    /// How many artifacts the run has.
    #[non_exhaustive]
    ArtifactsFound {
        /// It can be more than the step goes on to download.
        count: u64,
    },
    /// An artifact that is about to be downloaded.
    #[non_exhaustive]
    ArtifactListed {
        /// The one it was uploaded under. It can hold spaces.
        #[cilog(rule = "listed_name")]
        name: &'a str,
        /// GitHub's number for it.
        id: &'a str,
        /// Its size as stored.
        bytes: u64,
        /// The expected digest, in 64 hex digits. `None` if the line gives none.
        sha256: Option<&'a str>,
    },
    /// A download starts. Several may overlap.
    #[non_exhaustive]
    ArtifactDownloadStarted {
        /// The directory that it goes into.
        path: &'a str,
    },
    /// A download ends. The log does not say which.
    #[non_exhaustive]
    ArtifactDownloaded,
    /// All downloads have ended.
    #[non_exhaustive]
    ArtifactsDownloaded {
        /// How many artifacts, not how many files.
        count: u64,
    },
    /// An upload ends.
    #[non_exhaustive]
    ArtifactUploaded {
        /// The artifact's. It can hold spaces.
        #[cilog(rule = "uploaded_name")]
        name: &'a str,
        /// Its size as stored. `None` in the short form of the message.
        bytes: Option<u64>,
        /// GitHub's number for it. `None` whenever `bytes` is.
        id: Option<&'a str>,
    },
    /// The digest of an uploaded or downloaded artifact.
    #[non_exhaustive]
    ArtifactDigest {
        /// 64 hex digits.
        sha256: &'a str,
    },
    /// Where an uploaded artifact is.
    #[non_exhaustive]
    ArtifactUrl {
        /// Downloads it, and ends in its id.
        url: &'a str,
    },
    /// The size of a cache that is restored or saved.
    #[non_exhaustive]
    CacheSize {
        /// The exact size, not the rounded megabytes beside it.
        bytes: u64,
    },
    /// A cache hit.
    #[non_exhaustive]
    CacheRestored {
        /// That of the cache found, which need not be the first one asked for.
        #[cilog(rule = "cache_key")]
        key: &'a str,
    },
    /// A cache miss.
    #[non_exhaustive]
    CacheMissed {
        /// Every key that was tried, in order. There is at least one.
        #[cilog(rule = "cache_key")]
        keys: Vec<&'a str>,
    },
    /// A cache is stored.
    #[non_exhaustive]
    CacheSaved {
        /// What a later job finds it by, such as `deps-1`.
        #[cilog(rule = "cache_key")]
        key: &'a str,
    },

    // Tearing down
    /// A service container's own output follows.
    #[non_exhaustive]
    ServiceLogs {
        /// The container's, which the runner makes up, not the service's.
        name: &'a str,
    },
    /// The runner removes a container.
    #[non_exhaustive]
    RemoveContainer {
        /// The one that the runner made up for it.
        name: &'a str,
    },
    /// The runner removes the containers' network.
    #[non_exhaustive]
    RemoveNetwork {
        /// Such as `github_network_1`.
        name: &'a str,
    },
    /// The runner works out the job's outputs.
    #[non_exhaustive]
    EvaluateOutputs,
    /// It sets one.
    #[non_exhaustive]
    OutputSet {
        /// The output's key. Its value is not on the line.
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The runner works out a deployment's address.
    #[non_exhaustive]
    EvaluateEnvironmentUrl,
    /// The runner uploads its own logs.
    #[non_exhaustive]
    UploadDiagnostics,
    /// The job has reached its end. A log without this is incomplete, unless the job could not be set up.
    #[non_exhaustive]
    OrphanCleanup,
    /// The runner kills a process that a step left behind.
    #[non_exhaustive]
    OrphanTerminated {
        /// In decimal digits, without the brackets.
        #[cilog(rule = "id")]
        pid: &'a str,
        /// The program's, without arguments, such as `sleep`.
        #[cilog(rule = "process_name")]
        name: &'a str,
    },

    /// The job's own output, and a script's lines as its header echoes them.
    Text(&'a str),
}
