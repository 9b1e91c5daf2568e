//! The tools as an agent sees them, and their arguments.

use cilog_mcp::{JsonObject, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::args::BUDGET;

const LEAST_BYTES: usize = 1000;
const MOST_BYTES: usize = 50_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Context,
    Show,
    Tests,
    Diff,
    Report,
}

pub(super) struct Description {
    question: Question,
    name: &'static str,
    text: &'static str,
    /// Beside `log`, `job` and `bytes`, which all have.
    arguments: &'static [&'static str],
}

pub(super) const TOOLS: [Description; 5] = [
    Description {
        question: Question::Context,
        name: "context",
        text: "Call this first. It tells why a CI job or run failed: the verdict, the failed step, the cause and the most \
            useful lines, with their numbers. If you need more lines, call `show` next.",
        arguments: &["step"],
    },
    Description {
        question: Question::Show,
        name: "show",
        text: "Call this after `context`, to read around a line, to read a step, or to search the log. Lines have the numbers \
            that `context` gave. Where an answer names `cilog show LOG --lines A-B`, call this with that `log` and `lines`.",
        arguments: &["around", "lines", "step", "grep", "context"],
    },
    Description {
        question: Question::Tests,
        name: "tests",
        text: "Lists the failed and the flaky tests with their messages and lines, and the totals. Call `context` first.",
        arguments: &[],
    },
    Description {
        question: Question::Diff,
        name: "diff",
        text: "Tells what changed between a run that passed and this one: versions, tests, errors and new lines. \
            Use it when `context` shows a failure that the code's change does not explain.",
        arguments: &["green"],
    },
    Description {
        question: Question::Report,
        name: "report",
        text: "For a folder or an archive of many runs: which jobs fail most, the frequent failures, flaky tests and slower steps.",
        arguments: &["since"],
    },
];

const COMMON_ARGUMENTS: [&str; 3] = ["log", "job", "bytes"];

fn schema(argument: &str) -> Value {
    let (kind, description) = match argument {
        "log" => (
            "string",
            "The path of a log, an archive or a folder, or the URL of a run, a job or a pull request",
        ),
        "green" => (
            "string",
            "The path or URL of the run that passed. If `log` is a URL, the default is its last pass",
        ),
        "job" => ("string", "Only the jobs whose name holds this"),
        "step" => ("string", "Only the step with this number, or whose name or command holds this"),
        "lines" => ("string", "Only these lines, as `10-20`, `10-` or `10`"),
        "around" => ("integer", "Only this line, and those around it"),
        "grep" => (
            "string",
            "Only the lines that match this regular expression; `(?i)` at its start ignores case",
        ),
        "context" => (
            "integer",
            "How many lines on either side: by default 10 for `around`, and 0 for `grep`",
        ),
        "since" => (
            "string",
            "Only the runs since a date such as `2025-01-31`, or of a span such as `30d`",
        ),
        _ => (
            "integer",
            "The most bytes that the answer may have: from 1000 to 50000, by default 4000",
        ),
    };
    json!({"type": kind, "description": description})
}

pub(super) fn describe(tool: &Description) -> Tool {
    let properties: JsonObject = COMMON_ARGUMENTS
        .iter()
        .chain(tool.arguments)
        .map(|name| ((*name).to_owned(), schema(name)))
        .collect();
    let keywords = [
        ("type", json!("object")),
        ("properties", properties.into()),
        ("required", json!(["log"])),
        ("additionalProperties", json!(false)),
    ];
    let schema: JsonObject =
        keywords.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    Tool { name: tool.name, description: tool.text, schema }
}

pub(super) struct Call {
    pub(super) question: Question,
    pub(super) arguments: Arguments,
}

#[derive(Deserialize)]
pub(super) struct Arguments {
    pub(super) log: String,
    pub(super) green: Option<String>,
    pub(super) job: Option<String>,
    pub(super) step: Option<String>,
    pub(super) lines: Option<String>,
    pub(super) around: Option<usize>,
    pub(super) grep: Option<String>,
    pub(super) context: Option<u16>,
    pub(super) since: Option<String>,
    bytes: Option<usize>,
}

impl Call {
    /// The error says what to do.
    pub(super) fn read(name: &str, mut given: JsonObject) -> Result<Self, String> {
        let Some(tool) = TOOLS.iter().find(|tool| tool.name == name) else {
            return Err(
                "there is no such tool; call `context`, `show`, `tests`, `diff` or `report`"
                    .to_owned(),
            );
        };
        let known = [&COMMON_ARGUMENTS[..], tool.arguments].concat();
        let advice = format!("`{name}` takes `{}`, of which it needs `log`", known.join("`, `"));
        given.retain(|_, value| !value.is_null());
        for (key, value) in &mut given {
            if !known.contains(&key.as_str()) {
                return Err(format!("there is no argument `{key:.40}`; {advice}"));
            }
            // An agent gives a step or a line as a number as readily as it gives a text.
            let wants_text = schema(key)["type"] == "string";
            if wants_text && value.is_number() {
                *value = value.to_string().into();
            } else if wants_text != value.is_string() || (!wants_text && !value.is_u64()) {
                return Err(format!(
                    "`{key}` takes {}",
                    if wants_text { "a text" } else { "a whole number" }
                ));
            }
        }
        let arguments =
            serde_json::from_value(given.into()).map_err(|error| format!("{error}; {advice}"))?;
        Ok(Self { question: tool.question, arguments })
    }
}

impl Arguments {
    pub(super) fn bytes(&self) -> usize {
        self.bytes.unwrap_or(BUDGET).clamp(LEAST_BYTES, MOST_BYTES)
    }
}
