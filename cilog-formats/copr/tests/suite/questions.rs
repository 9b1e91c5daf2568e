//! What people ask of the sample `backend.log`.

use cilog_copr::Copr;
use cilog_core::{Fact, Format, Outcome, Registry, Summary};

const SAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/copr-backend.log");

fn sample() -> Summary {
    Registry::new().with::<Copr>().summarize(&std::fs::read(SAMPLE).unwrap()).remove(0)
}

#[test]
#[ignore = "reads ../shared"]
fn the_outcome_and_the_times() {
    let job = sample();
    assert_eq!((job.outcome, job.outcome_stated, job.complete), (Outcome::Success, true, true));
    let millis = |seconds: Option<f64>| (seconds.unwrap() * 1000.0).round() as u64;
    let step = |name| millis(job.steps.iter().find(|it| it.name == name).unwrap().seconds);
    assert_eq!(millis(job.seconds), 94_797);
    assert_eq!(["allocate builder", "remote build", "sign"].map(step), [3018, 83_095, 5809]);
    assert_eq!(millis(job.longest_silence.map(|it| it.seconds)), 5004);
}

#[test]
#[ignore = "reads ../shared"]
fn what_was_built_and_under_what_limits() {
    let job = sample();
    for (key, value) in [
        ("commit", "30a55e9d5a931a05510187bfaeecc860fcd09450"),
        ("build_id", "11008902"),
        ("agent_version", "1.9"),
        ("stated_seconds", "91.030"),
        ("predicted_seconds", "240"),
        ("timeout_seconds", "172800"),
    ] {
        assert_eq!(job.facts[key], Fact::Text(value.to_owned()));
    }
    assert!(matches!(&job.facts["packages"], Fact::List(all) if all.len() == 4));
    assert!(matches!(&job.facts["signed"], Fact::List(all) if all.len() == 5));
}

#[test]
#[ignore = "reads ../shared"]
fn the_build_was_not_hermetic() {
    let log = std::fs::read_to_string(SAMPLE).unwrap();
    let state = Copr::entries(&log).find_map(|entry| match entry.record?.message {
        cilog_copr::backend::Message::StateSent { state, .. } => {
            state.decode::<serde_json::Value>().ok()
        }
        _ => None,
    });
    let build = &state.unwrap()["builds"][0];
    let repos = build["repos"].as_array().unwrap();
    let unchecked = repos.iter().filter(|it| it["repo_gpgcheck"] == false).count();
    assert_eq!((build["enable_net"].as_bool(), repos.len(), unchecked), (Some(true), 4, 2));
    assert_eq!(build["memory_reqs"], 2048);
}
