//! No secret leaves cilog, and ordinary text stays whole.

use std::fs;

use cilog_core::Summary;
use cilog_report::masked;
use serde_json::{Value, json};

use crate::summary::{failed_job, gha};
use crate::support::{cilog, command, root, run};

/// Made up here, so that no scanner takes this file for a leak.
fn random(len: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(len as u64);
    (0..len).map(|_| rng.alphanumeric()).collect()
}

fn shapes() -> Vec<String> {
    let shapes = fs::read_to_string(root().join("tests/cases/secret-shapes.txt")).unwrap();
    shapes.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

fn failed_test(name: &str, lines: &str) -> String {
    format!(
        "=== RUN   {name}\n{lines}\n--- FAIL: {name} (0.00s)\nFAIL\nFAIL\texample.com/oven\t0.1s\n"
    )
}

/// Each command that reads logs, alone and with each of its switches. The help lists them, so a new one is not forgotten.
fn every_output() -> Vec<Vec<String>> {
    let words_below = |help: &str, heading: &str| -> Vec<Vec<String>> {
        let rows = help.lines().skip_while(|line| *line != heading).skip(1);
        let rows = rows.take_while(|row| row.is_empty() || row.starts_with(' '));
        let rows = rows.filter(|row| !row.starts_with("        "));
        rows.map(|row| row.split_whitespace().map(str::to_owned).collect()).collect()
    };
    let mut outputs = Vec::new();
    for row in words_below(&cilog(&["-h"], b"").stdout, "Commands:") {
        let Some(name) = row.first() else { continue };
        let forms: &[&[&str]] = match name.as_str() {
            // Records are the log itself, and the others read no log.
            "parse" | "fetch" | "formats" | "completions" | "manual" | "help" => continue,
            // Their own tests check that they mask.
            "run" | "mcp" => continue,
            "diff" => &[&["/dev/null"]],
            "trace" => &[&["--to", "chrome"], &["--to", "otlp"]],
            "try" => {
                &[&["examples/guide/grammars/draft.pest"], &["grammars/tools/tools-shell.pest"]]
            }
            _ => &[&[]],
        };
        let options = words_below(&cilog(&[name, "-h"], b"").stdout, "Options:");
        let is_switch = |row: &&Vec<String>| {
            row.first().is_some_and(|flag| flag.starts_with("--"))
                && !row.get(1).is_some_and(|next| next.starts_with(['<', '[']))
        };
        for form in forms {
            let plain: Vec<String> =
                [name.as_str()].iter().chain(*form).map(|word| word.to_string()).collect();
            for switch in options.iter().filter(is_switch) {
                outputs.push([plain.clone(), vec![switch[0].clone()]].concat());
            }
            outputs.push(plain);
        }
    }
    assert!(
        outputs.len() >= 18 && outputs.contains(&vec!["report".into(), "--html".into()]),
        "{outputs:?}"
    );
    outputs
}

/// No eight characters at either end of any secret are in any output for the log.
fn assert_absent(secrets: &[String], log: &[u8], outputs: &[Vec<String>]) {
    for args in outputs {
        let run = run(command().args(args).arg("-"), log);
        assert!(run.status == Some(0) && !run.stdout.is_empty(), "{args:?}: {}", run.stderr);
        let printed = run.stdout + &run.stderr;
        for secret in secrets {
            let ends = [&secret[..8], &secret[secret.len() - 8..]];
            assert!(
                ends.iter().all(|end| !printed.contains(end)),
                "{args:?} has {secret}:\n{printed}"
            );
        }
    }
}

#[test]
fn no_output_has_a_secret_of_any_shape() {
    let (secret, outputs) = (random(36), every_output());
    // As many jobs as the shortest report still shows whole.
    for shapes in shapes().chunks(3) {
        let mut log = Vec::new();
        for shape in shapes {
            let text = shape.replace("{}", &secret);
            assert!(
                masked(&text).contains("***") && !masked(&text).contains(&secret[30..]),
                "{}",
                masked(&text)
            );
            let (name, step) =
                (format!("Complete job name: {text}"), format!("##[group]Run {text}"));
            let test = format!("not ok 1 - logs in with {text}");
            let error = format!("##[error]cannot use {text}");
            let lines = [
                "Current runner version: '2.1.0'",
                &name,
                &step,
                &text,
                "shell: /bin/sh -e {0}",
                "##[endgroup]",
            ];
            let more = [
                &text,
                &test,
                &format!("# {text}"),
                &error,
                "##[error]Process completed with exit code 1.",
            ];
            log.extend(gha(&[&lines[..], &more].concat()));
        }
        assert_absent(std::slice::from_ref(&secret), &log, &outputs);
    }
}

#[test]
fn ordinary_lines_are_left_alone() {
    for line in [
        "GET https://example.com:8080/a@v1 failed",
        "git@example.com:oven.git",
        "ssh://git@example.com:22/oven",
        "git+ssh://git@example.com:acme/oven@main",
        "error: authorization: denied",
        "npm_config_cache=/a task-list disk-usage-of-the-whole-machine",
        "test sk_test_reads_a_whole_card ... ok",
        "--- PASS: TestInitWithYAMLConfig (0.00s)",
        "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
        "    go.sum:     h1:MDTvhZDk0mOZrsK9E6jgA1if4as+2vjGUV1kECRvzig=",
        "in /home/runner/work/Oven2/Oven2/src/main/java/com/example/BreadOvenTest",
        "http://[::1]:80/a",
        "Oven, Version=8.0.0.0, PublicKeyToken=0123456789abcdef",
        "CACHE_KEY: linux-0123456789abcdef0123",
        "PWD=/home/baker TOKEN_FILE=/run/secrets/a1b2c3d4e5f6",
        "deploy.sh: line 3: DB_PASSWORD: unbound variable",
        "cat: /run/secrets/db_password: No such file or directory",
        "Access denied for user 'baker' (using password: YES)",
        "docker login --password-stdin -u baker",
        "curl -u \"$USER:$PASSWORD\" -H \"Authorization: Bearer $TOKEN\"",
        "password = request.form['password']",
        "token: ${{ secrets.TOKEN }}",
        "id-token: write",
        "test secret::tests::token::expires ... ok",
        "SyntaxError: Unexpected token: 'export'",
    ] {
        assert_eq!(masked(line), line);
    }
}

#[test]
fn only_the_value_goes() {
    for (line, wanted) in [
        ("user=sa;password=a-1;encrypt=true", "user=sa;password=***;encrypt=true"),
        ("PASSWORD=a&b;c) next", "PASSWORD=***) next"),
        (r#"{"password":"a\"b","id":1}"#, r#"{"password":"***","id":1}"#),
        ("password: swordfish", "password: ***"),
        ("Set-Cookie: id=a1; Path=/", "Set-Cookie: id=***; Path=/"),
    ] {
        assert_eq!(masked(line), wanted);
        assert_eq!(masked(wanted), wanted);
    }
}

#[test]
fn a_line_is_masked_before_it_is_cut() {
    let (secret, outputs) = (random(40), every_output());
    for before in [80, 280, 980, 1955, 1975] {
        let text = format!("{} https://b:{secret}@example.com", "a".repeat(before));
        let test = failed_test("TestBake", &format!("    a_test.go:1: {text}"));
        let log = [failed_job(&text), test.into()].concat();
        assert_absent(std::slice::from_ref(&secret), &log, &outputs);
    }
}

#[test]
fn a_private_key_is_masked_however_its_lines_are_quoted() {
    let (body, last, outputs) = (random(64), random(12), every_output());
    for (rows, quoted) in [(1, "{}"), (30, "{}"), (30, "    '{}\\n' +"), (30, "#5 0.312 \"{}\",")] {
        let mut lines = vec!["-----BEGIN RSA PRIVATE KEY-----"];
        lines.extend(vec![body.as_str(); rows]);
        lines.extend([last.as_str(), "-----END RSA PRIVATE KEY-----"]);
        let key: Vec<String> = lines.iter().map(|line| quoted.replace("{}", line)).collect();
        let key = key.join("\n");
        let log =
            format!("error: bad key\n{key}\nerror: no key\n{}", failed_test("TestBake", &key));
        // `try` shows lines one by one, so it is given no key.
        let outputs: Vec<_> =
            outputs.iter().filter(|args| !["try", "trace"].contains(&&*args[0])).cloned().collect();
        assert_absent(&[body.clone(), last.clone()], log.as_bytes(), &outputs);
    }
    let certificate =
        format!("-----BEGIN CERTIFICATE-----\n{body}\n{body}\n{last}\n-----END CERTIFICATE-----");
    assert_eq!(masked(&certificate), certificate);
}

#[test]
fn secrets_are_shown_on_request_and_never_change_a_signature() {
    let job = |password: &str, flags: &[&str]| {
        let log = format!("error: refused DB_PASSWORD={password}\n");
        cilog(&[&["summary", "--json"], flags].concat(), log.as_bytes()).json()[0]["causes"][0]
            .clone()
    };
    let (hidden, shown) = (job("rye", &[]), job("spelt", &["--show-secrets"]));
    assert_eq!(hidden["text"], "error: refused DB_PASSWORD=***");
    assert_eq!(shown["text"], "error: refused DB_PASSWORD=spelt");
    assert_eq!(hidden["signature"], shown["signature"]);
    let for_people = cilog(&["summary", "--show-secrets"], b"error: DB_PASSWORD=spelt\n");
    assert!(for_people.stdout.contains("spelt"));
    assert!(cilog(&["parse"], b"DB_PASSWORD=spelt\n").stdout.contains("spelt"));
}

#[test]
fn a_stored_summary_is_masked_when_it_is_read() {
    let stored =
        cilog(&["summary", "--json", "--show-secrets"], &failed_job("DB_PASSWORD=spelt")).stdout;
    assert!(stored.contains("spelt"));
    let report = cilog(&["report", "--json"], stored.as_bytes()).stdout;
    assert!(report.contains("DB_PASSWORD=***") && !report.contains("spelt"), "{report}");
    assert!(
        cilog(&["report", "--json", "--show-secrets"], stored.as_bytes()).stdout.contains("spelt")
    );
    let opened: Summary = serde_json::from_str(&stored).unwrap();
    assert!(!cilog_report::markdown([opened]).contains("spelt"));
}

#[test]
fn tests_that_differ_only_in_a_secret_stay_apart() {
    let log = "t.py::logs_in[password=rye] PASSED\nt.py::logs_in[password=spelt] FAILED\n\
               === 1 failed, 1 passed in 0.1s ===\n";
    let results = cilog(&["tests"], log.as_bytes()).json();
    let ids: Vec<&Value> = results.iter().map(|result| &result["id"]).collect();
    assert_eq!(
        json!(ids),
        json!(["t.py::logs_in[password=***] #2", "t.py::logs_in[password=***]"])
    );
    let job = &cilog(&["summary", "--json"], log.as_bytes()).json()[0];
    assert_eq!([&job["tests"]["failures"][0]["id"], &job["causes"][0]["test"]], [ids[1], ids[1]]);
}

#[test]
fn a_grammar_adds_a_shape() {
    let args = ["summary", "--json", "--grammar", "examples/guide/grammars/keys.pest"];
    let job = &cilog(&args, b"error: the key oven-0a1b2c3d and PIN 4711 are refused\n").json()[0];
    assert_eq!(job["causes"][0]["text"], "error: the key *** and PIN *** are refused");
}
