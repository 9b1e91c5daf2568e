//! `cilog detect`

use std::io;

use cilog_core::{Evidence, Registry};
use cilog_input::{Input, Log, Reader};
use cilog_report::inert;

use crate::console::Console;

pub(super) fn run(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    registry: &Registry,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let print = console.taking(|text, console| console.print(text));
    reader.each_log(inputs, |log, sink| sink.item(detect(log, registry)), print)
}

fn detect(log: &mut Log<'_>, registry: &Registry) -> String {
    let evidence = registry.evidence(log.head());
    let format = registry.detect(log.head()).name();
    let mut lines: Vec<_> =
        evidence.iter().filter(|it| it.markers + it.parsed > 0).map(describe).collect();
    if lines.is_empty() {
        lines.push("  no format has a marker or a record in it\n".to_owned());
    }
    format!("{}: {format}\n{}", inert(&registry.mask(log.source())), lines.concat())
}

fn describe(evidence: &Evidence<'_>) -> String {
    let markers = match (evidence.markers, evidence.first_marker) {
        (1, Some(line)) => format!("1 marker, on line {line}"),
        (count, Some(line)) => format!("{count} markers, the first on line {line}"),
        (_, None) => "no marker".to_owned(),
    };
    format!(
        "  {}: {markers}; {} of the first {} lines have its prefix\n",
        evidence.format.name(),
        evidence.parsed,
        evidence.lines
    )
}
