//! What people ask of the sample log.

use cilog_core::{Record, Registry};
use cilog_taskcluster::{Line, Message, MountMessage, Taskcluster, WorkerMessage};
use serde_json::{Value, json};

fn sample() -> String {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/taskcluster.log");
    std::fs::read_to_string(path).expect("the sample is there")
}

#[test]
#[ignore = "reads ../shared"]
fn the_summary_answers() {
    let jobs = Registry::new().with::<Taskcluster>().summarize(sample().as_bytes());
    let job = serde_json::to_value(&jobs[0]).unwrap();
    for (pointer, expected) in [
        ("/outcome", json!("success")),
        ("/outcome_stated", json!(true)),
        ("/seconds", json!(86.629)),
        ("/facts/stated_seconds", json!("79.378")),
        ("/facts/commit", json!("6d213f88caf646f94d7922167ab47ecbe3c0424d")),
        ("/facts/task_group", json!("C50B8ScLS_GtjkiJKFTHdQ")),
        ("/complete", json!(false)),
        ("/longest_silence/seconds", json!(60.991)),
        ("/facts/bytes_fetched", json!("3749751422")),
        ("/facts/timeout_seconds", json!("87300")),
        ("/job", json!("export-ru-en")),
        ("/facts/pool", json!("translations-1/b-linux-large-gcp-d2g")),
        ("/facts/ref", json!("publish-comet-metrics")),
        ("/facts/retry_exit_codes", json!(["72", "125", "128"])),
    ] {
        assert_eq!(job.pointer(pointer), Some(&expected), "{pointer}");
    }
    let count = |key: &str| job["facts"][key].as_array().map_or(0, Vec::len);
    assert_eq!(["artifacts", "caches_missed", "caches_restored"].map(count), [3, 1, 0]);
    assert_eq!((count("dependencies"), job.pointer("/facts/build_id")), (6, None));
    let repository = job["facts"]["repository"].as_str().unwrap();
    assert!(repository.ends_with("/vrigal/firefox-translations-training"));
    let steps = job["steps"].as_array().unwrap();
    let seconds = |name| steps.iter().find(|it| it["name"] == name).unwrap()["seconds"].clone();
    assert_eq!(["task", "fetches", "vcs"].map(seconds), [0.123, 60.991, 8.861].map(Value::from));
}

#[test]
#[ignore = "reads ../shared"]
fn the_records_answer() {
    let (mut unverified, mut last_attempt, mut slowest) = (0, 0, (0, 0));
    for line in sample().lines() {
        match Line::parse(line).unwrap() {
            Line::Worker(line) => {
                if let WorkerMessage::Mount {
                    message: MountMessage::MountUnverified { .. }, ..
                } = line.message
                {
                    unverified += 1;
                }
            }
            Line::Output(line) => match line.message {
                Message::FetchAttempt { attempt, .. } => last_attempt = last_attempt.max(attempt),
                Message::FetchDownloaded { took, bytes, .. } => {
                    slowest = slowest.max((took.as_millis(), bytes))
                }
                _ => {}
            },
            _ => {}
        }
    }
    assert_eq!((unverified, last_attempt, slowest), (1, 1, (43_085, 3_295_138_224)));
}

#[test]
#[ignore = "reads ../shared"]
fn the_cpu_times_and_the_expiry() {
    let (mut seconds, mut expiries) = (Vec::new(), Vec::new());
    for line in sample().lines() {
        let Ok(Line::Worker(line)) = Line::parse(line) else { continue };
        match line.message {
            WorkerMessage::UserTime { took, .. } | WorkerMessage::KernelTime { took, .. } => {
                seconds.push(format!("{:.3}", took.as_secs_f64()))
            }
            WorkerMessage::FileUpload { expires, .. } => expiries.push(expires),
            _ => {}
        }
    }
    assert_eq!(seconds, ["9.649", "4.930"]);
    assert_eq!(expiries, ["2024-08-20T20:54:43.197Z".parse().unwrap(); 3]);
}
