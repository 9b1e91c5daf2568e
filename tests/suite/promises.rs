//! What is promised for good: every key and kind in `promises.txt` stays, with its type.
//!
//! `BLESS=1 cargo test --test suite promises` adds what is new to that file, and never removes a line.

use std::collections::BTreeSet;
use std::fs;

use cilog_grammar::{Grammar, Source};
use serde_json::Value;
use walkdir::WalkDir;

use crate::support;

/// A line for each format, kind and field.
fn record_promises(promises: &mut BTreeSet<String>) {
    for format in cilog_formats::registry().formats() {
        promises.insert(format!("format {} of {}", format.name(), format.system()));
        for kind in format.kinds() {
            let kind_name = format!("{} {}", format.name(), kind.name);
            for field in &kind.fields {
                field_promises(&format!("{kind_name}.{}", field.key), &field.type_name, promises);
            }
            promises.insert(kind_name);
        }
    }
}

/// Each word of an enum and each key of a list's objects has its own line, so that one can be added.
fn field_promises(path: &str, ty: &str, promises: &mut BTreeSet<String>) {
    let between = |open, close| ty.strip_prefix(open)?.strip_suffix(close);
    if let Some(keys) = between("[{", "}]") {
        for (key, ty) in keys.split(", ").map(|it| it.split_once(": ").unwrap()) {
            field_promises(&format!("{path}[].{key}"), ty, promises);
        }
    } else if let Some(item) = between("[", "]") {
        field_promises(&format!("{path}[]"), item, promises);
    } else {
        let words = ty.trim_end_matches('?');
        let nullable = &ty[words.len()..];
        promises.extend(words.split('|').map(|word| format!("{path}: {word}{nullable}")));
    }
}

/// No set of logs has every fact, so these are read off the meanings and the calls that state them.
fn fact_promises(promises: &mut BTreeSet<String>) {
    let grammars = support::root().join("grammars");
    for file in WalkDir::new(&grammars).min_depth(2) {
        let path = file.unwrap().into_path();
        let system = path.parent().unwrap().file_name().unwrap().display();
        for line in fs::read_to_string(&path).unwrap_or_default().lines() {
            if let ["///", "means:", "fact", key, rest @ ..] =
                &line.split(' ').collect::<Vec<_>>()[..]
            {
                let ty = if rest.first() == Some(&"list") { "list" } else { "string" };
                promises.insert(format!("fact {key} of {system}: {ty}"));
            }
        }
    }
    let formats = support::root().join("cilog-formats");
    for file in WalkDir::new(&formats).into_iter().map(|it| it.unwrap().into_path()) {
        let parts: Vec<_> = file.strip_prefix(&formats).unwrap().iter().collect();
        let [system, folder, _, ..] = parts[..] else { continue };
        let code: String =
            fs::read_to_string(&file).unwrap_or_default().split_whitespace().collect();
        for (call, ty) in
            [(".fact(\"", "string"), (".replace_fact(\"", "string"), (".list_fact(\"", "list")]
        {
            let keys = code.split(call).skip(1).filter_map(|rest| rest.split('"').next());
            promises.extend(
                keys.filter(|_| folder == "src")
                    .map(|key| format!("fact {key} of {}: {ty}", system.display())),
            );
        }
    }
}

/// Authors' grammars rest on these.
fn common_rule_promises(promises: &mut BTreeSet<String>) {
    let text = fs::read_to_string(support::root().join("grammars/common.pest")).unwrap();
    let grammar = Grammar::new(Source::inline("common.pest", &text)).unwrap();
    promises.extend(grammar.rules().map(|(_, rule)| format!("<common> rule {}", rule.name)));
}

/// A line for each path at which the example logs' summaries have a value.
fn summary_promises(path: &str, value: &Value, promises: &mut BTreeSet<String>) {
    let ty = match value {
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                summary_promises(&format!("{path}[]"), item, promises);
            }
            "list"
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                summary_promises(&format!("{path}.{key}"), field, promises)
            }
            "object"
        }
    };
    promises.insert(format!("{path}: {ty}"));
}

fn current() -> BTreeSet<String> {
    let mut promises = BTreeSet::new();
    record_promises(&mut promises);
    fact_promises(&mut promises);
    common_rule_promises(&mut promises);
    // This log has what the examples lack: repeats, and a limit that is passed.
    let errors: String =
        (0..600).map(|number| format!("error: oven{number}\nerror: oven0\n")).collect();
    // These facts' keys are in no call that `fact_promises` can read.
    let definition = ["dependencies:", "- Ab3d", "retry:", "- 4"]
        .map(|line| format!("[taskcluster:warn 2025-01-02T03:04:05.000Z]   {line}\n"));
    let runs = [
        support::cilog(&["summary", "--json", "examples/logs", "-"], errors.as_bytes()),
        support::cilog(&["summary", "--json"], definition.concat().as_bytes()),
    ];
    for job in runs.iter().flat_map(support::Run::json) {
        summary_promises("summary", &job, &mut promises);
    }
    promises
}

#[test]
fn no_promised_key_or_kind_is_removed_or_retyped() {
    let path = support::root().join("tests/promises.txt");
    let promised: BTreeSet<String> =
        fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let current = current();
    let broken: Vec<_> = promised.difference(&current).collect();
    assert!(broken.is_empty(), "removed or retyped: {broken:#?}");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, current.iter().flat_map(|line| [line, "\n"]).collect::<String>()).unwrap();
    } else {
        let new: Vec<_> = current.difference(&promised).collect();
        assert!(new.is_empty(), "not promised yet; run this test with BLESS=1: {new:#?}");
    }
}

#[test]
fn the_published_schema_has_each_key_of_a_summary() {
    let schema: Value = fs::read_to_string(support::root().join("docs/summary.schema.json"))
        .unwrap()
        .parse()
        .unwrap();
    let job = &support::cilog(&["summary", "--json"], &support::example("gha")).json()[0];
    let keys =
        |object: &Value| object.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    for (in_job, in_schema) in [
        ("", ""),
        ("/tests", "/properties/tests"),
        ("/steps/0", "/$defs/step"),
        ("/causes/0", "/$defs/problem"),
        ("/tests/failures/0", "/$defs/test"),
    ] {
        assert_eq!(
            keys(job.pointer(in_job).unwrap()),
            keys(&schema.pointer(in_schema).unwrap()["properties"])
        );
    }
}

#[test]
fn formats_lists_a_formats_kinds_with_their_types() {
    let listed = support::cilog(&["formats", "gha"], b"").stdout;
    assert!(
        listed.lines().any(|row| row.split_whitespace().eq([
            "process_exited",
            "exit_code:",
            "integer?"
        ])),
        "{listed}"
    );
}
