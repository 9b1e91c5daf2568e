//! `cilog tests`

use std::io::{self, Write};

use cilog_core::TestResult;
use cilog_input::{Input, Reader, TestBatch, TestsOrJob};
use cilog_report::{Junit, TestTable};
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

pub(super) fn table(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let mut table = TestTable::new(console.width());
    reader.tests_and_jobs(
        inputs,
        console.taking(|item, console| console.print_styled(&rows(&mut table, item))),
    )
}

pub(crate) fn rows(table: &mut TestTable, item: TestsOrJob) -> String {
    match item {
        TestsOrJob::Tests(batch) => table.add(&batch.results),
        TestsOrJob::Job(job) => table.end_job(*job),
    }
}

pub(super) fn junit(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    name: Option<&str>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let suite_name = |source: &str, part: usize| match part {
        0 => name.unwrap_or(source).to_owned(),
        _ => format!("{}, job {}", name.unwrap_or(source), part + 1),
    };
    let mut junit = Junit::start(console.output())?;
    let add = console.taking(|item, _| match item {
        TestsOrJob::Tests(batch) => {
            junit.add(&suite_name(&batch.source, batch.part), &batch.results)
        }
        TestsOrJob::Job(job) => junit.end_job(&suite_name(&job.source, job.part), *job),
    });
    reader.tests_and_jobs(inputs, add)?;
    junit.finish()
}
