//! Reads the report that a runner wrote beside its console's output.

use std::fs;
use std::path::Path;

use cilog_core::TestStatus::{self, Failed, Passed, Skipped};
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) class: String,
    pub(crate) name: String,
    pub(crate) status: TestStatus,
}

pub(crate) fn beside(log: &Path) -> Vec<Case> {
    let read = |extension| fs::read_to_string(log.with_extension(extension));
    let cases = read("xml").map(|it| junit(&it)).or_else(|_| read("json").map(|it| events(&it)));
    cases.unwrap_or_else(|_| rows(&read("tsv").unwrap()))
}

fn junit(xml: &str) -> Vec<Case> {
    let attribute = |tag: &BytesStart<'_>, key: &str| {
        let value = tag.try_get_attribute(key).unwrap().map(|it| it.value.replace("&apos;", "'"));
        quick_xml::escape::unescape(&value.unwrap_or_default()).unwrap().into_owned()
    };
    let (mut reader, mut cases) = (quick_xml::Reader::from_str(xml), Vec::<Case>::new());
    loop {
        let tag = match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return cases,
            _ => continue,
        };
        match (tag.name().as_ref(), cases.last_mut()) {
            ("testcase", _) => {
                let status = if ["notrun", "disabled"].contains(&&*attribute(&tag, "status")) {
                    Skipped
                } else {
                    Passed
                };
                cases.push(Case {
                    class: attribute(&tag, "classname"),
                    name: attribute(&tag, "name"),
                    status,
                });
            }
            ("failure" | "error", Some(case)) if case.status == Passed => case.status = Failed,
            ("skipped", Some(case)) => case.status = Skipped,
            _ => {}
        }
    }
}

/// The JSON Lines of go test and of Rust's runner.
fn events(lines: &str) -> Vec<Case> {
    let case = |event: Value| {
        let text =
            |keys: [&str; 2]| keys.iter().find_map(|key| event[key].as_str()).map(str::to_owned);
        let status = status(&text(["Action", "event"])?)?;
        Some(Case { class: String::new(), name: text(["Test", "name"])?, status })
    };
    lines.lines().filter_map(|line| case(serde_json::from_str(line).ok()?)).collect()
}

fn rows(table: &str) -> Vec<Case> {
    let case = |row: Vec<&str>| Case {
        class: row[0].to_owned(),
        name: row[1].to_owned(),
        status: status(row[2]).unwrap(),
    };
    table.lines().map(|row| case(row.split('\t').collect())).collect()
}

fn status(word: &str) -> Option<TestStatus> {
    match word {
        "pass" | "passed" | "ok" => Some(Passed),
        "fail" | "failed" => Some(Failed),
        "skip" | "skipped" | "ignored" | "excluded" => Some(Skipped),
        _ => None,
    }
}
