//! Package managers, RPM's builders and Docker.

use cilog_core::Weight::{Decisive, Echo, Likely};
use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Tool)]
#[cilog(name = "packages", grammar = "tools-packages.pest", record = Packages)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-packages.pest")]
pub(crate) enum Packages<'a> {
    WillRetry,
    Installed,
    NpmClosing,
    NpmError { key: Option<&'a str> },
    YarnClosing,
    YarnError,
    PnpmClosing,
    PnpmError,
    PipClosing,
    PipUnresolved,
    PipError,
    PoetryError,
    UvError,
    CondaError,
    AptClosing,
    AptUnresolved { key: Option<&'a str> },
    AptError,
    DnfClosing,
    DnfUnresolved { key: Option<&'a str> },
    DnfError,
    MockTraceback,
    MockClosing,
    RpmbuildClosing,
    RpmbuildError,
    BrewError,
    DockerClosing,
    DockerError,
    DockerStepError,
    Harmless,
}

impl Diagnostic for Packages<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match self {
            Self::WillRetry => report.retrying(),
            Self::Installed => report.succeeded(),
            Self::NpmClosing => _ = report.problem("npm", Echo),
            Self::NpmError { key } => _ = report.problem("npm", Likely).key(*key),
            Self::YarnClosing => _ = report.problem("yarn", Echo),
            Self::YarnError => _ = report.problem("yarn", Likely),
            Self::PnpmClosing => _ = report.problem("pnpm", Echo),
            Self::PnpmError => _ = report.problem("pnpm", Decisive),
            Self::PipClosing => _ = report.problem("pip", Echo),
            Self::PipUnresolved => _ = report.problem("pip", Decisive),
            Self::PipError => _ = report.problem("pip", Likely),
            Self::PoetryError => _ = report.problem("poetry", Decisive),
            Self::UvError => _ = report.problem("uv", Decisive),
            Self::CondaError => _ = report.problem("conda", Decisive),
            Self::AptClosing => _ = report.problem("apt", Echo),
            Self::AptUnresolved { key } => _ = report.problem("apt", Decisive).key(*key),
            Self::AptError => _ = report.problem("apt", Likely),
            Self::DnfClosing => _ = report.problem("dnf", Echo),
            Self::DnfUnresolved { key } => _ = report.problem("dnf", Decisive).key(*key),
            Self::DnfError => _ = report.problem("dnf", Likely),
            Self::MockTraceback => report.ignore(),
            Self::MockClosing => _ = report.problem("mock", Echo),
            Self::RpmbuildClosing => _ = report.problem("rpmbuild", Echo),
            Self::RpmbuildError => _ = report.problem("rpmbuild", Decisive),
            Self::BrewError => _ = report.problem("brew", Likely),
            Self::DockerClosing => _ = report.problem("docker", Echo),
            Self::DockerError => _ = report.problem("docker", Likely),
            Self::DockerStepError => _ = report.problem(None, Likely),
            Self::Harmless => {}
        }
    }
}
