//! The values inside messages.

use cilog_core::Record;

/// A builder, as far as it is known: one that is only requested has no host yet.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub struct Vm<'a> {
    /// The request's number at the allocator, Resalloc.
    pub ticket_id: Option<&'a str>,
    /// A host name, or an IPv4 or IPv6 address.
    pub host: Option<&'a str>,
    /// The allocator's name for the machine.
    pub name: Option<&'a str>,
    /// What the build asks of a builder, such as `arch_x86_64`.
    #[cilog(rule = "tag")]
    pub tags: Vec<&'a str>,
    /// The SSH port.
    pub port: Option<u16>,
}

/// A binary package that the build made.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub struct BuiltPackage<'a> {
    /// The package's name.
    pub name: &'a str,
    /// Its version, without the release.
    pub version: &'a str,
}

/// The job, as logs before June 2020 describe it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub struct BuildJob<'a> {
    /// The build's number.
    pub build_id: &'a str,
    /// A user, or a group if it begins with `@`.
    pub owner: &'a str,
    /// The owner's project.
    pub project: &'a str,
    /// The project's directory of results.
    pub project_dir: Option<&'a str>,
    /// The branch in dist-git.
    pub branch: Option<&'a str>,
    /// The commit in dist-git.
    pub commit: Option<&'a str>,
    /// Still `Running` when the job ends, so it is no verdict.
    #[cilog(rule = "job_status")]
    pub status: JobStatus,
}

/// A job's status, which Copr writes as a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub enum JobStatus {
    /// 0: the build failed.
    #[cilog(rule = "status_failed")]
    Failed,
    /// 1: the build passed.
    #[cilog(rule = "status_succeeded")]
    Succeeded,
    /// 2: someone cancelled it. The worker itself reports that as `Failed`.
    #[cilog(rule = "status_cancelled")]
    Cancelled,
    /// 3: a builder has it.
    #[cilog(rule = "status_running")]
    Running,
    /// 4: it waits for a worker.
    #[cilog(rule = "status_pending")]
    Pending,
    /// 5: it did not need building.
    #[cilog(rule = "status_skipped")]
    Skipped,
    /// 6: a worker has it, and no builder yet.
    #[cilog(rule = "status_starting")]
    Starting,
    /// 7: its sources are going into dist-git.
    #[cilog(rule = "status_importing")]
    Importing,
    /// 8: it is a copy from another project.
    #[cilog(rule = "status_forked")]
    Forked,
    /// 9: it waits for its source build.
    #[cilog(rule = "status_waiting")]
    Waiting,
    /// 1000: Copr does not know.
    #[cilog(rule = "status_unknown")]
    Unknown,
}

/// How the worker's job ended, for this one chroot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub enum Verdict {
    /// The build passed, and its results are published.
    Succeeded,
    /// Anything else, a cancel and a timeout included.
    Failed,
}

/// A builder's answer to a probe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub enum Liveness {
    /// It answers.
    Alive,
    /// It does not.
    Dead,
}

/// A reason for failure that Copr has fixed words for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub enum Fault {
    /// The package did not build, or ran out of time. `builder-live.log` tells which, and why.
    NoSuccessFile,
    /// The builder was still busy long after the build's time limit.
    TimedOut,
    /// Three builders in a row failed.
    HostsExhausted,
    /// A repository that the build needs never appeared.
    RepositoryMissing,
    /// `copr-rpmbuild` did not start on the builder.
    StartFailed,
    /// The frontend refused to let the job start.
    StartForbidden,
    /// The repository could not be updated.
    CreaterepoFailed,
    /// The builder left no `results.json`.
    ResultsMissing,
    /// What was built could not be read from the results.
    DetailsMissing,
    /// Pulp did not take the packages.
    PulpFailed,
    /// The packages could not be signed.
    SigningProblem,
    /// A fault in Copr's own code.
    UnexpectedException,
    /// The package's name is longer than Copr allows.
    NameTooLong,
}
