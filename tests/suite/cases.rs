//! The small logs in `cases/`, each with the values that its summary must have.

use serde_json::Value;

use crate::support::{cilog, root};

#[test]
fn verdicts() {
    check("verdicts.toml");
}

#[test]
fn inputs() {
    check("inputs.toml");
}

#[test]
fn causes() {
    check("causes.toml");
}

#[test]
fn ranking() {
    check("ranking.toml");
}

#[test]
fn emitters() {
    check("emitters.toml");
}

#[test]
fn reports() {
    check("reports.toml");
}

#[test]
fn secrets() {
    check("secrets.toml");
}

#[test]
fn losses() {
    check("losses.toml");
}

/// A case has a `log` or a `file`, and values to `expect`, the words of a `note`, or an `other_log` that is the `same_failure` or not.
fn check(file: &str) {
    let folder = root().join("tests/cases");
    let cases: Value =
        toml::from_str(&std::fs::read_to_string(folder.join(file)).unwrap()).unwrap();
    let mut misses = Vec::new();
    for (name, case) in cases.as_object().unwrap() {
        let run = match case["log"].as_str() {
            Some(log) => cilog(&["summary", "--json"], log.as_bytes()),
            None => {
                let path = folder.join(case["file"].as_str().unwrap());
                cilog(&["summary", "--json", path.to_str().unwrap()], b"")
            }
        };
        assert_eq!(run.status, Some(0), "{name}: {}", run.stderr);
        assert!(
            case["expect"].is_object() || case["note"].is_string() || case["other_log"].is_string(),
            "{name} wants nothing"
        );
        let jobs = Value::from(run.json());
        if let Some(other) = case["other_log"].as_str() {
            let other = Value::from(cilog(&["summary", "--json"], other.as_bytes()).json());
            let [one, other] =
                [&jobs, &other].map(|it| look_up(it, "0.causes.0.signature").unwrap());
            misses.extend(
                (case["same_failure"] != (one == other))
                    .then(|| format!("{name}: the signatures are {one} and {other}")),
            );
        }
        for (path, wanted) in case["expect"].as_object().into_iter().flatten() {
            let seen = look_up(&jobs, path);
            if !seen.as_ref().is_some_and(|seen| agrees(seen, wanted)) {
                misses.push(format!("{name}: {path} is {seen:?}, not {wanted}"));
            }
        }
        if let Some(note) = case["note"].as_str().filter(|note| !run.stderr.contains(note)) {
            misses.push(format!("{name}: no message says `{note}`"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// `0.steps.1.name` walks a value, `#` is a list's length, and `*name` picks a list's item by a part of its name.
fn look_up(value: &Value, path: &str) -> Option<Value> {
    path.split('.').try_fold(value.clone(), |value, key| match (&value, key.strip_prefix('*')) {
        (Value::Array(items), Some(name)) => {
            items.iter().find(|it| it["name"].as_str().is_some_and(|it| it.contains(name))).cloned()
        }
        (Value::Array(items), None) if key == "#" => Some(items.len().into()),
        (Value::Array(items), None) => items.get(key.parse::<usize>().ok()?).cloned(),
        _ => value.get(key).cloned(),
    })
}

/// `~text` means "contains", `!text` "lacks" and `>=n` "at least". Every item of a list has to agree.
fn agrees(seen: &Value, wanted: &Value) -> bool {
    if let Value::Array(items) = wanted {
        return items.iter().all(|item| agrees(seen, item));
    }
    if let Some(least) = wanted.as_str().and_then(|text| text.strip_prefix(">=")) {
        return seen.as_u64().is_some_and(|seen| seen >= least.parse().unwrap());
    }
    match wanted.as_str().and_then(|text| text.split_at_checked(1)) {
        Some(("~", part)) => seen.to_string().contains(part),
        Some(("!", part)) => !seen.to_string().contains(part),
        _ => seen == wanted || (seen.is_null() && wanted == "null"),
    }
}
