//! `cilog mcp`, as a client speaks to it.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::fetching::services::RUNS;
use crate::fetching::{KINDS, Kind, Site};
use crate::summary::failed_job;
use crate::support::{self, command};

struct Client {
    server: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn start(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, replies };
        client.ask("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}));
        client.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: &Value) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        self.replies.next().unwrap().unwrap().parse::<Value>().unwrap()["result"].take()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let result = self.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        _ = self.server.wait();
    }
}

#[test]
fn calls_on_one_link_download_its_finished_log_once() {
    for kind in KINDS {
        let site = Site::new(kind, &RUNS);
        let mut client = Client::start(site.command().arg("mcp"));
        let source =
            &site.cilog(&["summary", "--json", &site.red_run()]).json().pop().unwrap()["source"];
        site.downloads();
        assert!(
            client
                .call("context", json!({"log": site.red_run()}))
                .unwrap()
                .contains("\nCause: line ")
        );
        assert!(
            client.call("show", json!({"log": source, "around": 20})).unwrap().contains("\n> 20|")
        );
        assert!(client.call("tests", json!({"log": source})).unwrap().contains("Tests of "));
        assert_eq!(site.downloads(), 1, "{kind:?}");
        assert!(
            client
                .call("diff", json!({"log": site.red_run()}))
                .unwrap()
                .contains("(before: passed)")
        );
    }
}

#[test]
fn every_tool_is_read_only_masks_and_keeps_to_its_budget() {
    let folder = tempfile::tempdir().unwrap();
    let line =
        format!("error: ```` https://baker:hunter2hunter2@example.com {}\n", "é".repeat(900));
    fs::write(folder.path().join("red.log"), failed_job(&line.repeat(50))).unwrap();
    fs::write(folder.path().join("green.log"), "baked\n").unwrap();
    let mut client =
        Client::start(command().args(["mcp", "--show-secrets", "--root"]).arg(folder.path()));
    let tools = client.ask("tools/list", json!({}))["tools"].take();
    assert_eq!(tools.as_array().unwrap().len(), 5);
    for tool in tools.as_array().unwrap() {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        for bytes in [1000, 4000] {
            let mut arguments = json!({"log": "red.log", "bytes": bytes});
            if tool["name"] == "diff" {
                arguments["green"] = "green.log".into();
            }
            let answer = client.call(tool["name"].as_str().unwrap(), arguments).unwrap();
            assert!(answer.len() <= bytes && !answer.contains("hunter2"), "{answer}");
            assert_eq!(
                answer.lines().filter(|line| line.trim_start().starts_with("```")).count(),
                2,
                "{answer}"
            );
        }
    }
}

#[test]
fn a_bad_call_says_what_to_do_and_the_server_goes_on() {
    let mut client = Client::start(command().arg("mcp"));
    let log = "examples/logs/gha.log";
    for (tool, arguments, advice) in [
        ("fetch", json!({"log": log}), "call `context`"),
        ("context", json!({}), "needs `log`"),
        ("context", json!({"log": log, "show_secrets": true}), "no argument `show_secrets`"),
        ("context", json!({"log": log, "job": "frost"}), "`test (stable)`"),
        ("context", json!({"log": "-"}), "files below"),
        ("show", json!({"log": log, "around": "top"}), "a whole number"),
        ("show", json!({"log": log, "lines": "9-3"}), "as `10-20`"),
        ("show", json!({"log": log, "grep": "("}), "unclosed group"),
        ("diff", json!({"log": log}), "give `green`"),
    ] {
        let error = client.call(tool, arguments).unwrap_err();
        assert!(error.contains(advice), "{error}");
    }
    assert!(client.call("show", json!({"log": log, "step": 4})).unwrap().contains("exit code 101"));
}

#[test]
#[cfg(unix)]
fn nothing_outside_the_roots_and_the_known_sites_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let (root, outside) = (folder.path().join("root"), folder.path().join("outside"));
    for (folder, text) in [(&root, "public\n"), (&outside, "private\n")] {
        fs::create_dir(folder).unwrap();
        fs::write(folder.join("a.log"), text).unwrap();
    }
    std::os::unix::fs::symlink(&outside, root.join("folder")).unwrap();
    std::os::unix::fs::symlink(outside.join("a.log"), root.join("file.log")).unwrap();
    let mut client = Client::start(command().current_dir(&root).arg("mcp"));
    for log in [
        outside.join("a.log").to_str().unwrap(),
        "../outside/a.log",
        "../outside/none",
        "file.log",
        "folder",
        "folder/a.log/x",
    ] {
        assert!(
            client.call("show", json!({"log": log})).unwrap_err().contains("outside the folders"),
            "{log}"
        );
    }
    let all = client.call("show", json!({"log": "."})).unwrap();
    assert!(all.contains("| public") && !all.contains("| private"), "{all}");

    let unknown = Site::new(Kind::GitLab, &RUNS);
    assert!(
        client
            .call("context", json!({"log": unknown.red_run()}))
            .unwrap_err()
            .contains("GITLAB_HOST")
    );
    assert!(unknown.server.take_requests().is_empty());
}

#[test]
#[ignore = "needs Python's package `mcp`"]
fn the_official_client_reaches_the_cause_in_two_calls() {
    let site = Site::new(Kind::GitHub, &RUNS);
    let mut python = Command::new("python3");
    python.current_dir(support::root()).envs(site.settings());
    let run = support::run(
        python.args(["tests/mcp_client.py", env!("CARGO_BIN_EXE_cilog"), &site.red_run()]),
        b"",
    );
    assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
    print!("{}", run.stdout);
}
