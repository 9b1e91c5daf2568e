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
#[allow(missing_docs)]
#[repr(u64)] // A tag of one byte is slow to move.
pub enum Message<'a> {
    // Steps and groups
    /// Opens the group that heads a step, inner step or hook; `command` is the action, or the script's first line.
    #[non_exhaustive]
    Run { command: &'a str },
    /// The command that runs a script step.
    #[non_exhaustive]
    Shell {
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
        #[cilog(rule = "key")]
        name: &'a str,
        value: &'a str,
    },
    /// Opens a fold, which need not ever be closed.
    #[non_exhaustive]
    Group { title: &'a str },
    /// Closes a fold, if one is open.
    #[non_exhaustive]
    EndGroup,
    /// An action's post step starts. The log does not say whose.
    #[non_exhaustive]
    PostStep,
    /// A self-hosted runner is about to run a hook.
    #[non_exhaustive]
    JobHook { hook: Hook },
    /// A step inside a composite action starts; `id` is its dotted path.
    #[non_exhaustive]
    InnerStepStarted {
        #[cilog(rule = "escaped", with = unescape)]
        name: String,
        #[cilog(rule = "step_id")]
        id: &'a str,
    },
    /// It ends; `conclusion` is `outcome` after `continue-on-error`.
    #[non_exhaustive]
    InnerStepFinished {
        #[cilog(rule = "step_id")]
        id: &'a str,
        #[cilog(with = StepResult::parse)]
        outcome: StepResult,
        #[cilog(with = StepResult::parse)]
        conclusion: StepResult,
        #[cilog(rule = "milliseconds", with = cilog_core::units::milliseconds)]
        took: Duration,
    },
    /// The job waits for background steps.
    #[non_exhaustive]
    BackgroundWaiting {
        #[cilog(rule = "step_name")]
        names: Vec<&'a str>,
    },
    /// The job stops background steps.
    #[non_exhaustive]
    BackgroundCancelling {
        #[cilog(rule = "step_name")]
        names: Vec<&'a str>,
    },
    /// The wait is over.
    #[non_exhaustive]
    BackgroundFinished,
    /// How a background step ended, after `BackgroundFinished`; mere output elsewhere.
    #[non_exhaustive]
    BackgroundResult {
        #[cilog(rule = "background_name")]
        name: &'a str,
        #[cilog(rule = "background_status")]
        status: BackgroundStatus,
    },
    /// A program that the runner starts.
    #[non_exhaustive]
    RunnerCommand { command: &'a str },
    /// A program that an action starts.
    #[non_exhaustive]
    ActionCommand { command: &'a str },
    /// A raw `::name::value`, which is either an echo or had no effect.
    #[non_exhaustive]
    WorkflowCommand {
        #[cilog(rule = "command_name")]
        name: &'a str,
        properties: Option<&'a str>,
        value: &'a str,
    },
    /// Problem matchers start to turn output into annotations. Only old runners say so.
    #[non_exhaustive]
    MatchersAdded {
        #[cilog(rule = "matcher")]
        names: Vec<&'a str>,
    },
    /// They stop.
    #[non_exhaustive]
    MatchersRemoved {
        #[cilog(rule = "matcher")]
        names: Vec<&'a str>,
    },
    /// The next action asks for a version of Node.js that is on its way out.
    #[non_exhaustive]
    NodeDeprecated {
        #[cilog(rule = "node_version")]
        version: &'a str,
    },

    // Failures and annotations
    /// A script step fails, though the job may tolerate it. The code is `None` where a mask hides it.
    #[non_exhaustive]
    ProcessExited { exit_code: Option<i64> },
    /// An action reports that a program it ran failed.
    #[non_exhaustive]
    ProgramFailed {
        #[cilog(rule = "program")]
        command: &'a str,
        exit_code: i64,
    },
    /// An action fails. Runners stopped saying so in 2020.
    #[non_exhaustive]
    ActionFailed { runtime: Runtime, exit_code: i64 },
    /// A step reaches its own time limit.
    #[non_exhaustive]
    StepTimedOut {
        background: bool,
        #[cilog(rule = "timed_out_name")]
        name: Option<&'a str>,
        limit: Option<Duration>,
    },
    /// The job is stopped: by a person, by another job or by the job's time limit.
    #[non_exhaustive]
    Cancelled,
    /// The runner or its machine is going down.
    #[non_exhaustive]
    RunnerShutdown {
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
        #[cilog(rule = "body")]
        message: &'a str,
    },
    /// A warning annotation.
    #[non_exhaustive]
    Warning {
        #[cilog(rule = "body")]
        message: &'a str,
    },
    /// A notice annotation.
    #[non_exhaustive]
    Notice {
        #[cilog(rule = "body")]
        message: &'a str,
    },

    // With step debugging on
    /// The job, a step or an inner step starts, under its name in the workflow.
    #[non_exhaustive]
    ScopeStarted { name: &'a str },
    /// It ends.
    #[non_exhaustive]
    ScopeFinished { name: &'a str },
    /// The runner evaluates whether to run a step.
    #[non_exhaustive]
    StepCondition {
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// A condition, or any other expression, comes out true or false.
    #[non_exhaustive]
    ConditionResult { holds: bool },
    /// An action ends, well or badly.
    #[non_exhaustive]
    ActionExited { runtime: Runtime, exit_code: i64 },
    /// Any other debug message.
    #[non_exhaustive]
    Debug {
        #[cilog(rule = "body")]
        message: &'a str,
    },

    // The queue
    /// A part of the service's work before the job starts.
    #[non_exhaustive]
    SectionStarted { name: &'a str },
    /// It ends.
    #[non_exhaustive]
    SectionFinished { name: &'a str },
    /// The service works out the job's settings.
    #[non_exhaustive]
    EvaluatingJob {
        #[cilog(rule = "quoted")]
        name: Option<&'a str>,
    },
    /// The labels that a runner must have.
    #[non_exhaustive]
    RequestedLabels {
        #[cilog(rule = "label")]
        labels: Vec<&'a str>,
    },
    /// The workflow's file, after its owner and repository.
    #[non_exhaustive]
    JobDefined {
        #[cilog(rule = "workflow")]
        path: &'a str,
        reference: &'a str,
    },
    /// The job is queued.
    #[non_exhaustive]
    WaitingForRunner,
    /// A runner takes the job.
    #[non_exhaustive]
    RunnerAssigned {
        hosted: bool,
        #[cilog(rule = "assigned_name")]
        name: &'a str,
    },

    // Setting up
    /// The runner's version.
    #[non_exhaustive]
    RunnerVersion {
        #[cilog(rule = "quoted")]
        version: &'a str,
    },
    /// The runner's name.
    #[non_exhaustive]
    RunnerName {
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The runner's group.
    #[non_exhaustive]
    RunnerGroup {
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The runner's machine.
    #[non_exhaustive]
    MachineName {
        #[cilog(rule = "quoted")]
        host: &'a str,
    },
    /// Names the provisioner of a hosted runner.
    #[non_exhaustive]
    ComputeAgent,
    /// The image of a hosted runner.
    #[non_exhaustive]
    Image {
        #[cilog(rule = "image_name")]
        name: &'a str,
    },
    /// The version of what the open group names: the provisioner, the image or an action's package.
    #[non_exhaustive]
    ComponentVersion { version: &'a str },
    /// The commit of the provisioner or of an action's package, not of what the job builds.
    #[non_exhaustive]
    ComponentCommit { commit: &'a str },
    /// When the provisioner was built.
    #[non_exhaustive]
    BuildDate { built: Timestamp },
    /// The hosted machine.
    #[non_exhaustive]
    Worker {
        #[cilog(rule = "worker_id")]
        id: &'a str,
    },
    /// Where the hosted machine is.
    #[non_exhaustive]
    Region { name: &'a str },
    /// The list of what the image holds.
    #[non_exhaustive]
    ImageSoftware { url: &'a str },
    /// The image's release notes.
    #[non_exhaustive]
    ImageRelease { url: &'a str },
    /// What the job's token may do.
    #[non_exhaustive]
    Permission { scope: &'a str, access: Access },
    /// Whose secrets the job gets.
    #[non_exhaustive]
    SecretSource { name: &'a str },
    /// What the job may do with the cache.
    #[non_exhaustive]
    CacheMode { name: &'a str },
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
        #[cilog(rule = "action")]
        name: &'a str,
        reference: &'a str,
        commit: Option<&'a str>,
    },
    /// Opens the group of an action that comes as a package.
    #[non_exhaustive]
    DownloadActionPackage {
        #[cilog(rule = "action")]
        name: &'a str,
        reference: &'a str,
    },
    /// Opens the group that pulls a container action's image.
    #[non_exhaustive]
    PullActionImage {
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// Opens the group that builds a container action's image.
    #[non_exhaustive]
    BuildActionImage {
        #[cilog(rule = "quoted")]
        path: &'a str,
    },
    /// The digest of an action's package, or of an image that Docker pulled.
    #[non_exhaustive]
    Digest { sha256: &'a str },
    /// The called workflow that defines the job.
    #[non_exhaustive]
    ReusableWorkflow {
        #[cilog(rule = "workflow")]
        path: &'a str,
        reference: &'a str,
        commit: Option<&'a str>,
    },
    /// The job's name, with its matrix values.
    #[non_exhaustive]
    JobName { name: &'a str },
    /// The version of Docker's API.
    #[non_exhaustive]
    DockerApi {
        #[cilog(rule = "docker_side")]
        side: DockerSide,
        #[cilog(rule = "quoted")]
        version: &'a str,
    },
    /// A service container is ready, or the runner waits to check it again.
    #[non_exhaustive]
    ServiceHealth {
        #[cilog(rule = "service")]
        name: &'a str,
        healthy: bool,
        wait: Option<Duration>,
    },

    // GitHub's own actions
    /// actions/checkout starts on a repository.
    #[non_exhaustive]
    Checkout { repository: &'a str },
    /// Where it puts the repository.
    #[non_exhaustive]
    WorkingDirectory {
        #[cilog(rule = "quoted")]
        path: &'a str,
    },
    /// The branch or other reference that Git has switched to.
    #[non_exhaustive]
    CheckoutRef {
        #[cilog(rule = "quoted")]
        reference: &'a str,
    },
    /// A commit alone on a line, which is how actions/checkout ends. Any program can print one.
    #[non_exhaustive]
    CommitHash { commit: &'a str },
    /// How many artifacts the run has.
    #[non_exhaustive]
    ArtifactsFound { count: u64 },
    /// An artifact that is about to be downloaded.
    #[non_exhaustive]
    ArtifactListed {
        #[cilog(rule = "listed_name")]
        name: &'a str,
        id: &'a str,
        bytes: u64,
        sha256: Option<&'a str>,
    },
    /// A download starts. Several may overlap.
    #[non_exhaustive]
    ArtifactDownloadStarted { path: &'a str },
    /// A download ends. The log does not say which.
    #[non_exhaustive]
    ArtifactDownloaded,
    /// All downloads have ended.
    #[non_exhaustive]
    ArtifactsDownloaded { count: u64 },
    /// An upload ends.
    #[non_exhaustive]
    ArtifactUploaded {
        #[cilog(rule = "uploaded_name")]
        name: &'a str,
        bytes: Option<u64>,
        id: Option<&'a str>,
    },
    /// The digest of an uploaded or downloaded artifact.
    #[non_exhaustive]
    ArtifactDigest { sha256: &'a str },
    /// Where an uploaded artifact is.
    #[non_exhaustive]
    ArtifactUrl { url: &'a str },
    /// The size of a cache that is restored or saved.
    #[non_exhaustive]
    CacheSize { bytes: u64 },
    /// A cache hit.
    #[non_exhaustive]
    CacheRestored {
        #[cilog(rule = "cache_key")]
        key: &'a str,
    },
    /// A cache miss.
    #[non_exhaustive]
    CacheMissed {
        #[cilog(rule = "cache_key")]
        keys: Vec<&'a str>,
    },
    /// A cache is stored.
    #[non_exhaustive]
    CacheSaved {
        #[cilog(rule = "cache_key")]
        key: &'a str,
    },

    // Tearing down
    /// A service container's own output follows.
    #[non_exhaustive]
    ServiceLogs { name: &'a str },
    /// The runner removes a container.
    #[non_exhaustive]
    RemoveContainer { name: &'a str },
    /// The runner removes the containers' network.
    #[non_exhaustive]
    RemoveNetwork { name: &'a str },
    /// The runner works out the job's outputs.
    #[non_exhaustive]
    EvaluateOutputs,
    /// It sets one.
    #[non_exhaustive]
    OutputSet {
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The runner works out a deployment's address.
    #[non_exhaustive]
    EvaluateEnvironmentUrl,
    /// The runner uploads its own logs.
    #[non_exhaustive]
    UploadDiagnostics,
    /// The job has reached its end. A log without this is incomplete.
    #[non_exhaustive]
    OrphanCleanup,
    /// The runner kills a process that a step left behind.
    #[non_exhaustive]
    OrphanTerminated {
        #[cilog(rule = "id")]
        pid: &'a str,
        #[cilog(rule = "process_name")]
        name: &'a str,
    },

    /// The job's own output, and a script's lines as its header echoes them.
    Text(&'a str),
}
