//! A line, its stamp and its message.

use std::time::Duration;

use cilog_core::{Record, TimeOfDay, Timestamp};

/// One line. A stamp other than `time` is in a pattern that a script can print too.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "jenkins.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The stamp that Timestamper writes into the log.
    pub time: Option<Timestamp>,
    /// A date and a time without brackets.
    pub date_and_time: Option<Timestamp>,
    /// A time of day, or the hours, minutes and seconds since the build began.
    pub clock: Option<TimeOfDay>,
    /// The seconds since the build began.
    pub elapsed: Option<Duration>,
    /// Whether a second blank follows such a stamp.
    pub is_padded: bool,
    /// What the line says.
    pub message: Message<'a>,
}

/// What a line says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "jenkins.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A pipeline begins.
    #[non_exhaustive]
    PipelineStart,
    /// It has ended. The error that ended it follows.
    #[non_exhaustive]
    PipelineEnd,
    /// A branch of `parallel` begins.
    #[non_exhaustive]
    BranchStart {
        /// Its name.
        #[cilog(rule = "label")]
        name: &'a str,
    },
    /// A stage begins.
    #[non_exhaustive]
    StageStart {
        /// Its name.
        #[cilog(rule = "label")]
        name: &'a str,
    },
    /// A step's block opens.
    #[non_exhaustive]
    BlockStart,
    /// Some block closes.
    #[non_exhaustive]
    BlockClose,
    /// A step that has a block ends.
    #[non_exhaustive]
    BlockEnd {
        /// Such as `stage`.
        function: &'a str,
    },
    /// A pipeline's step begins.
    #[non_exhaustive]
    Step {
        /// Such as `sh`.
        function: &'a str,
        /// What the pipeline calls it.
        label: Option<&'a str>,
    },
    /// A stage does not run.
    #[non_exhaustive]
    StageSkipped {
        /// The stage.
        #[cilog(rule = "stage")]
        name: &'a str,
        /// Such as `earlier failure(s)`.
        reason: &'a str,
    },
    /// A stage's `post` section begins.
    #[non_exhaustive]
    PostStage,
    /// A `post` section failed. Its exception follows.
    #[non_exhaustive]
    PostFailed {
        /// Such as `always`.
        condition: &'a str,
    },
    /// A branch failed, or was skipped after a failure.
    #[non_exhaustive]
    BranchFailed {
        /// The branch.
        name: &'a str,
    },
    /// What failed is tried again.
    #[non_exhaustive]
    Retrying,
    /// A shell echoes a command.
    #[non_exhaustive]
    Command {
        /// Its first line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// Jenkins starts a program in the workspace.
    #[non_exhaustive]
    Launch {
        /// Its command line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// Jenkins begins a part of a build, such as archiving artifacts.
    #[non_exhaustive]
    Phase,
    /// A Maven job starts Maven.
    #[non_exhaustive]
    Maven {
        /// Maven's arguments.
        #[cilog(rule = "script")]
        arguments: &'a str,
    },
    /// Maven says that it failed.
    #[non_exhaustive]
    MavenFailed,
    /// A freestyle job's step failed it, or made it unstable.
    #[non_exhaustive]
    BuildStepFailed {
        /// Such as `Execute shell`.
        title: &'a str,
    },
    /// A `catchError` has worsened the build's result.
    #[non_exhaustive]
    ResultSet {
        /// The new result.
        #[cilog(rule = "build_result")]
        result: BuildResult,
    },
    /// A build that this one has started did not succeed.
    #[non_exhaustive]
    DownstreamFailed,
    /// What Jenkins or a plugin says on the side.
    #[non_exhaustive]
    Notice,
    /// The log begins.
    #[non_exhaustive]
    StartedBy {
        /// The user, or what else started the build.
        cause: &'a str,
    },
    /// The build has a workspace.
    #[non_exhaustive]
    RunningOn {
        /// The agent.
        machine: Option<&'a str>,
        /// The folder.
        workspace: &'a str,
    },
    /// A repository is fetched.
    #[non_exhaustive]
    Repository {
        /// Its address.
        url: &'a str,
    },
    /// A commit is checked out.
    #[non_exhaustive]
    Checkout {
        /// Its hash.
        commit: &'a str,
        /// Its branch, tag or other ref.
        reference: &'a str,
    },
    /// A script failed. The pipeline may have caught that.
    #[non_exhaustive]
    Exited {
        /// Negative where Jenkins lost the script.
        exit_code: i64,
    },
    /// A `timeout` step stops what it holds.
    #[non_exhaustive]
    Cancelling,
    /// Time ran out.
    #[non_exhaustive]
    TimedOut,
    /// The build was stopped.
    #[non_exhaustive]
    Aborted,
    /// A newer build stopped this one.
    #[non_exhaustive]
    Superseded,
    /// The agent, or a script on it, is gone.
    #[non_exhaustive]
    AgentLost,
    /// The last line.
    #[non_exhaustive]
    Finished {
        /// How the build ended.
        #[cilog(rule = "build_result")]
        result: BuildResult,
    },
    /// An error of Jenkins, or of a tool that words its errors alike.
    #[non_exhaustive]
    Error {
        /// What went wrong.
        #[cilog(rule = "reason")]
        message: &'a str,
    },
    /// The first line of a Java exception.
    #[non_exhaustive]
    Exception,
    /// Anything else.
    Text(&'a str),
}

/// How a build ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "jenkins.pest")]
#[non_exhaustive]
pub enum BuildResult {
    /// It passed.
    Success,
    /// It ran to its end, but tests or checks failed.
    Unstable,
    /// It failed.
    Failure,
    /// It had nothing to do, or a newer build stopped it.
    NotBuilt,
    /// It was stopped.
    #[cilog(rule = "was_aborted")]
    Aborted,
}
