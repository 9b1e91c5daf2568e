//! `cilog tests`

use std::io::{self, BufWriter, Write};

use cilog_core::TestResult;
use cilog_input::{Input, Reader, TestBatch};
use cilog_report::Junit;
use serde::Serialize;

use crate::console::Console;

#[derive(Serialize)]
struct Line<'b> {
    source: &'b str,
    part: usize,
    #[serde(flatten)]
    result: &'b TestResult,
}

pub(super) fn json(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let print = console.taking(|TestBatch { source, part, results, .. }, console| {
        console.write(|out| {
            results.iter().try_for_each(|result| {
                serde_json::to_writer(&mut *out, &Line { source: &source, part, result })?;
                writeln!(out)
            })
        })
    });
    reader.tests(inputs, print)
}

pub(super) fn junit(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    name: Option<&str>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let mut junit = Junit::start(BufWriter::new(io::stdout()))?;
    let add = console.taking(|TestBatch { source, part, results, .. }, _| match part {
        0 => junit.add(name.unwrap_or(&source), &results),
        _ => junit.add(&format!("{}, job {}", name.unwrap_or(&source), part + 1), &results),
    });
    reader.tests(inputs, add)?;
    junit.finish()
}
