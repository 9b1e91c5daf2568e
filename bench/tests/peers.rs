//! The peers give the derive's records.

use cilog_bench::{gha, input, nginx, taskcluster};
use cilog_core::Format;
use cilog_formats::gha::Gha;
use cilog_formats::taskcluster::Taskcluster;

const GHA: &str = "\
##[error]Process completed with exit code -2.
##[error]It broke
##[warning]Careful
##[notice]Note
##[debug]Detail
##[group]Run make
##[endgroup]
##[command]make
[command]make
Download action repository 'example/setup@v2' (SHA:0123456789abcdef0123456789abcdef01234567)
Current runner version: '2.300.1'
Complete job name: café
Post job cleanup.";

const TASKCLUSTER: &str = "\
[taskcluster 2025-01-02 03:04:05.678Z] Task ID: Ab3d
[taskcluster] === Task Starting ===
[taskcluster:warn 2025-01-02T03:04:05Z] === Task Finished ===
[taskcluster:error] exit status 1
[taskcluster] Exit Code: -1
[taskcluster] Wall Time: 1h2m3.5s
[taskcluster] Task Duration: 850ms
[taskcluster] Successful task run with exit code: 0 completed in 61 seconds
[taskcluster] Unsuccessful task run with exit code: -1 completed in 61.5 seconds
[vcs 2025-01-02T03:04:05.678+00:00] executing ['make']
[task 2025-01-02T03:04:05.678Z] 03:04:05     INFO - Return code: 12
03:04:05 CRITICAL - Running command: café";

/// The line, and the line cut short, continued, or without one of its characters.
fn near_misses(line: &str) -> String {
    let changed = line
        .char_indices()
        .map(|(at, it)| format!("{0}\n{0}{1}\n", &line[..at], &line[at + it.len_utf8()..]));
    format!("{}{line}\n{line} x\n{line}\nmore\n", changed.collect::<String>())
}

fn generated(format: &str) -> String {
    String::from_utf8(input::generated(format, 1).concat()).unwrap()
}

#[test]
fn gha_peers_agree_on_generated_lines() {
    (gha::PASSES.check)(&generated("gha"));
}

#[test]
fn taskcluster_peers_agree_on_generated_lines() {
    (taskcluster::PASSES.check)(&generated("taskcluster"));
}

#[test]
fn nginx_peers_agree_on_generated_lines() {
    let text = nginx::generated(20_000);
    assert_eq!(nginx::check(&text), text.lines().count());
}

#[test]
fn gha_peers_agree_on_every_message_and_its_near_misses() {
    for message in GHA.lines() {
        (gha::PASSES.check)(&near_misses(&format!("2025-01-02T03:04:05.6789012Z {message}")));
    }
}

#[test]
fn taskcluster_peers_agree_on_every_message_and_its_near_misses() {
    for line in TASKCLUSTER.lines() {
        (taskcluster::PASSES.check)(&near_misses(line));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn gha_peers_agree_on_real_logs() {
    for log in input::logs("gha") {
        (gha::PASSES.check)(&Gha::clean(&log));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn taskcluster_peers_agree_on_real_logs() {
    for log in input::logs("taskcluster") {
        (taskcluster::PASSES.check)(&Taskcluster::clean(&log));
    }
}
