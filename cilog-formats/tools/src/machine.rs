//! What the machine runs out of, and what the network refuses.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "machine", grammar = "tools-machine.pest", record = Machine)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-machine.pest")]
pub(crate) enum Machine {
    TransferRetry,
    Curl,
    Wget,
    Exhausted,
    Unreachable,
}

impl Diagnostic for Machine {
    fn report(&self, report: &mut Report<'_>) {
        let tool = match self {
            Self::TransferRetry => return report.retrying(),
            Self::Curl => "curl",
            Self::Wget => "wget",
            Self::Exhausted => "machine",
            Self::Unreachable => "network",
        };
        report.problem(tool, Weight::Likely);
    }
}
