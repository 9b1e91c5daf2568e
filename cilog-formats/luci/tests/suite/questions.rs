//! What people ask of a real Scheduler log.

use cilog_core::Registry;
use cilog_luci::Luci;
use serde_json::json;

#[test]
#[ignore = "reads ../shared"]
fn the_summary_answers_for_the_sample() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/luci-scheduler.log");
    let job = Registry::new().with::<Luci>().summarize(&std::fs::read(path).unwrap()).remove(0);
    assert!(job.outcome.is_failed() && job.outcome_stated && job.complete);
    assert!(job.causes.is_empty() && job.problems.is_empty());
    assert_eq!((job.seconds, job.see.len(), job.steps.len()), (Some(390.943), 1, 3));
    let facts = json!(job.facts);
    let millis = |key: &str| (facts[key].as_str().unwrap().parse::<f64>().unwrap() * 1e3).round();
    assert_eq!(
        ["queue_seconds", "run_seconds", "stated_seconds"].map(millis),
        [4700., 384663., 390948.]
    );
    assert_eq!(facts["triggers"][5], facts["commit"]);
    assert_eq!(facts["attempts"], "1");
    assert_eq!(job.job.as_deref(), Some("fuchsia/toolchain.ci/ml-compiler-opt-docker"));
    assert_eq!(facts["build_id"], "8686322757955383137");
    assert_eq!(facts["invocation"], "8851752819790889632");
    assert_eq!(facts["commit"], "761a8c85f5e3b71d98484d952636fd9b466a23dc");
    assert_eq!(facts["ref"], "refs/heads/main");
    assert!(facts["repository"].as_str().unwrap().ends_with("/ml-compiler-opt"));
    assert!(facts["machine"].is_null() && job.see[0].ends_with("/build/8686322757955383137"));
    assert_eq!(job.longest_silence.map(|it| it.seconds), Some(192.974));
}
