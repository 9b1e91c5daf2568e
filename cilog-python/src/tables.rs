//! The tables of jobs, steps, problems and tests. Their columns have the names of the JSON's keys.

use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::DataType::{self, Boolean, Float64, Int64, Struct, Utf8};
use arrow_schema::{Schema, SchemaRef};
use cilog_core::{Fact, Summary};
use cilog_input::TestBatch;
use serde_json::{Map, Value, json};

use crate::columns::{self, Column, fields, list, timestamp};
use crate::reading::{Out, Reading, Work};

/// A batch ends at this many rows; of jobs, which can have 50 excerpts each, at fewer.
const ROWS: usize = 2048;
const JOB_ROWS: usize = 256;

/// The facts that mean the same in every system.
const TEXT_FACTS: [&str; 14] = [
    "repository",
    "commit",
    "ref",
    "build_id",
    "url",
    "workspace",
    "machine",
    "pool",
    "image",
    "image_version",
    "agent_version",
    "triggered_by",
    "workflow",
    "state",
];
const COUNT_FACTS: [&str; 2] = ["attempts", "bytes_fetched"];
const SECONDS_FACTS: [&str; 5] =
    ["queue_seconds", "timeout_seconds", "stated_seconds", "run_seconds", "predicted_seconds"];
const LIST_FACTS: [&str; 7] = [
    "triggers",
    "artifacts",
    "packages",
    "caches_restored",
    "caches_missed",
    "actions",
    "commands",
];

type Columns = Vec<(&'static str, DataType)>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Table {
    Jobs,
    Steps,
    Problems,
    Tests,
}

fn all(names: &[&'static str], data_type: DataType) -> Columns {
    names.iter().map(|name| (*name, data_type.clone())).collect()
}

fn object(parts: impl IntoIterator<Item = Columns>) -> DataType {
    Struct(fields(parts.into_iter().flatten()))
}

fn problem() -> Columns {
    [
        all(&["line"], Int64),
        all(
            &["text", "category", "weight", "tool", "test", "stream", "code", "file", "path"],
            Utf8,
        ),
        all(&["file_line", "column", "first_line", "last_line"], Int64),
        vec![("excerpt", list(Utf8)), ("repeats", list(Int64)), ("signature", Utf8)],
    ]
    .concat()
}

fn job() -> Columns {
    let facts = [
        all(&TEXT_FACTS, Utf8),
        all(&COUNT_FACTS, Int64),
        all(&SECONDS_FACTS, Float64),
        all(&LIST_FACTS, list(Utf8)),
    ];
    let more = vec![
        ("outcome_stated", Boolean),
        ("outcome_line", Int64),
        ("complete", Boolean),
        ("exit_code", Int64),
        ("started", timestamp()),
        ("seconds", Float64),
        ("longest_silence", object([vec![("line", Int64), ("seconds", Float64)]])),
        ("failed_step", Utf8),
        ("causes", list(object([problem()]))),
        ("tests", object([all(&["passed", "failed", "skipped", "flaky"], Int64)])),
        ("error_mark", object([vec![("line", Int64), ("text", Utf8)]])),
        ("see", list(Utf8)),
        ("facts", object(facts)),
        ("other_facts", list(object([all(&["key", "value"], Utf8)]))),
        ("overflows", list(object([vec![("line", Int64), ("limit", Utf8), ("excess", Int64)]]))),
    ];
    [all(&["system", "format", "job", "outcome"], Utf8), more].concat()
}

impl Table {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let tables = [
            ("jobs", Self::Jobs),
            ("steps", Self::Steps),
            ("problems", Self::Problems),
            ("tests", Self::Tests),
        ];
        tables.into_iter().find(|(known, _)| *known == name).map(|(_, table)| table)
    }

    pub(crate) fn schema(self) -> SchemaRef {
        let own = match self {
            Self::Jobs => job(),
            Self::Steps => [
                all(&["name", "command", "outcome"], Utf8),
                all(&["depth", "first_line", "last_line"], Int64),
                vec![("started", timestamp()), ("seconds", Float64)],
            ]
            .concat(),
            Self::Problems => [problem(), vec![("cause_rank", Int64)]].concat(),
            Self::Tests => [
                all(&["id", "status", "tool", "file"], Utf8),
                all(&["file_line", "line", "attempts"], Int64),
                vec![("seconds", Float64)],
            ]
            .concat(),
        };
        Arc::new(Schema::new(fields([("source", Utf8), ("part", Int64)].into_iter().chain(own))))
    }

    pub(crate) fn start(self, reading: &Reading) -> Work<RecordBatch> {
        reading.start(move |reader, inputs, out| {
            let mut rows = Rows::new(self, out);
            match self {
                Self::Tests => {
                    let add = |TestBatch { source, part, results, .. }| {
                        rows.add(&source, part, results.iter().map(|it| json!(it)))
                    };
                    reader.tests(inputs, out.taking(add))?
                }
                _ => reader.summarize(
                    inputs,
                    out.taking(|job: Summary| {
                        rows.add(&job.source.clone(), job.part, self.rows(job))
                    }),
                )?,
            }
            rows.send()
        })
    }

    fn rows(self, mut job: Summary) -> Vec<Value> {
        match self {
            Self::Steps => job.steps.iter().map(|it| json!(it)).collect(),
            Self::Problems => Vec::from_iter(job.problems.iter().map(|problem| {
                let mut row = json!(problem);
                row["cause_rank"] = json!(
                    job.causes.iter().position(|it| it.line == problem.line).map(|index| index + 1)
                );
                row
            })),
            _ => {
                (job.steps, job.problems) = Default::default();
                if let Some(tests) = &mut job.tests {
                    tests.failures.clear();
                }
                let (facts, mut row) = (std::mem::take(&mut job.facts), json!(job));
                (row["facts"], row["other_facts"]) = typed_facts(facts);
                vec![row]
            }
        }
    }
}

/// The facts that have columns, and a pair for each value of any other, so that none is lost.
fn typed_facts(facts: impl IntoIterator<Item = (String, Fact)>) -> (Value, Value) {
    let (mut typed, mut others) = (Map::new(), Vec::new());
    for (key, fact) in facts {
        let value = match (&fact, key.as_str()) {
            (Fact::Text(text), key) if COUNT_FACTS.contains(&key) => {
                text.parse::<i64>().ok().map(Value::from)
            }
            (Fact::Text(text), key) if SECONDS_FACTS.contains(&key) => {
                text.parse::<f64>().ok().map(Value::from)
            }
            (Fact::Text(_), key) => TEXT_FACTS.contains(&key).then(|| json!(fact)),
            (Fact::List(_), key) => LIST_FACTS.contains(&key).then(|| json!(fact)),
        };
        match (value, fact) {
            (Some(value), _) => _ = typed.insert(key, value),
            (None, Fact::Text(value)) => others.push(json!({"key": key, "value": value})),
            (None, Fact::List(items)) => {
                others.extend(items.iter().map(|value| json!({"key": key, "value": value})))
            }
        }
    }
    (typed.into(), others.into())
}

struct Rows<'o> {
    schema: SchemaRef,
    columns: Vec<Column>,
    count: usize,
    most: usize,
    out: &'o Out<RecordBatch>,
}

impl<'o> Rows<'o> {
    fn new(table: Table, out: &'o Out<RecordBatch>) -> Self {
        let (schema, most) = (table.schema(), if table == Table::Jobs { JOB_ROWS } else { ROWS });
        Self { columns: Column::each(schema.fields()), schema, count: 0, most, out }
    }

    fn add(
        &mut self,
        source: &str,
        part: usize,
        rows: impl IntoIterator<Item = Value>,
    ) -> io::Result<()> {
        let place = [json!(source), json!(part)];
        for row in rows {
            let values = place
                .iter()
                .chain(self.schema.fields()[place.len()..].iter().map(|it| &row[it.name()]));
            for (column, value) in self.columns.iter_mut().zip(values) {
                column.set(self.count, value);
            }
            self.count += 1;
            if self.count == self.most {
                self.send()?;
            }
        }
        Ok(())
    }

    fn send(&mut self) -> io::Result<()> {
        let columns = std::mem::replace(&mut self.columns, Column::each(self.schema.fields()));
        match std::mem::take(&mut self.count) {
            0 => Ok(()),
            rows => self.out.send(columns::batch(&self.schema, columns, rows)),
        }
    }
}
