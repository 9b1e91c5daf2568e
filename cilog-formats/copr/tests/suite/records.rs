//! The typed values of `backend.log`, and the shapes of its lines.

use std::time::Duration;

use cilog_copr::Copr;
use cilog_copr::backend::{Fault, JobStatus, Level, Line, Liveness, Message, Verdict};
use cilog_core::{Format, Record};

const PREFIX: &str = "[2025-01-02 03:04:05,678][  INFO][PID:42]";

/// Asserts that `$text` is a message that matches `$pattern`.
macro_rules! assert_message {
    ($text:expr, $pattern:pat $(if $guard:expr)?) => {{
        let message = Message::parse($text).unwrap();
        assert!(matches!(&message, $pattern $(if $guard)?), "{message:?}");
    }};
}

fn messages(log: &str) -> Vec<Message<'_>> {
    Copr::entries(log).map(|entry| entry.record.expect("a record").message).collect()
}

fn read(relative_path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{relative_path}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn levels_are_padded_to_six() {
    for (text, level) in
        [("  INFO", Level::Info), (" ERROR", Level::Error), ("WARNING", Level::Warning)]
    {
        let text = format!("[2025-01-02 03:04:05,678][{text}][PID:42] Sign done");
        let line = Line::parse(&text).unwrap();
        assert_eq!((line.level, line.pid), (level, "42"));
        assert!(matches!(line.message, Message::SigningFinished { .. }));
        assert_eq!(line.time.to_string(), "2025-01-02T03:04:05.678000000Z");
    }
}

#[test]
fn an_empty_message_needs_no_space() {
    assert_eq!(messages(&format!("{PREFIX}\n{PREFIX} \n{PREFIX}")), vec![Message::Text(""); 3]);
}

#[test]
fn a_record_runs_to_the_next_full_prefix() {
    let log = format!("{PREFIX} one\n\n[2025-01-02 03:04:05,678] two\n{PREFIX} Sign done\n```\n");
    assert!(matches!(
        messages(&log)[..],
        [Message::Text("one\n\n[2025-01-02 03:04:05,678] two"), Message::SigningFinished { .. }]
    ));
}

#[test]
fn the_services_own_logs_are_not_records() {
    assert!(Line::parse(&format!("{PREFIX}[backend.worker][worker.py:run:7] Sign done")).is_err());
    assert!(Line::parse("[2025-01-02 03:04:05,678][MainThread][  INFO]: Sign done").is_err());
}

#[test]
fn an_impossible_date_spoils_only_its_own_record() {
    let log = format!("{PREFIX} a\n[2025-13-02 03:04:05,678][  INFO][PID:42] b\n{PREFIX} c");
    let parsed: Vec<_> = Copr::entries(&log).map(|entry| entry.record.is_some()).collect();
    assert_eq!(parsed, [true, false, true]);
}

#[test]
fn a_builder_has_an_ipv6_address_and_commas_in_its_tags() {
    let text = "Allocated host ResallocHost, ticket_id=7, hostname=2001:db8::7, name=vm1, requested_tags=['a', 'b'], port=22";
    let Ok(Message::VmAllocated { vm, .. }) = Message::parse(text) else { panic!("not allocated") };
    assert_eq!((vm.ticket_id, vm.host, vm.name), (Some("7"), Some("2001:db8::7"), Some("vm1")));
    assert_eq!((vm.tags, vm.port), (vec!["a", "b"], Some(22)));
}

#[test]
fn a_retried_builder_is_quoted_and_holds_quotes() {
    assert_message!(
        "Re-try request for task on 'ResallocHost, hostname=h, requested_tags=['a']': it's gone",
        Message::RetryRequested { vm: Some(vm), reason: "it's gone", .. } if vm.tags == ["a"]
    );
    assert_message!(
        "Re-try request for task on 'None': x",
        Message::RetryRequested { vm: None, reason: "x", .. }
    );
}

#[test]
fn the_state_is_json_over_many_lines() {
    let text = "Sending build state back to frontend: {\n    \"builds\": [{\"status\": 0, \"name\": \"}\"}]\n}";
    let Ok(Message::StateSent { state, .. }) = Message::parse(text) else { panic!("no state") };
    assert_eq!(state.decode::<serde_json::Value>().unwrap()["builds"][0]["status"], 0);
    assert_message!(&text[..50], Message::Text(_));
}

#[test]
fn a_remote_build_names_its_task_and_chroot() {
    assert_message!(
        "Starting remote build: copr-rpmbuild --srpm --task-url https://example.com/7 --detached",
        Message::RemoteBuild { url: Some("https://example.com/7"), chroot: None, .. }
    );
    assert_message!(
        "BUILDER CMD: copr-rpmbuild --verbose --build-id 7 --chroot epel-7-x86_64",
        Message::RemoteBuild { build_id: Some("7"), chroot: Some("epel-7-x86_64"), .. }
    );
    assert_message!(
        "BUILDER CMD: rpm -q mock",
        Message::RemoteCommand { command: "rpm -q mock", .. }
    );
}

#[test]
fn a_command_has_a_line_break_only_inside_quotes() {
    assert_message!(
        "Popen command started: a 'b\nc'\n```",
        Message::ProcessStarted { command: "a 'b\nc'", .. }
    );
}

#[test]
fn a_failed_command_has_its_streams() {
    assert_message!(
        "Finished after 2 seconds with exit code -9 (f (x))\nstdout:\nout\nstderr:\nerr",
        Message::CommandFinished {
            exit_code: -9,
            command: "f (x)",
            stdout: Some("out"),
            stderr: Some("err"),
            ..
        }
    );
}

#[test]
fn an_empty_stream_may_lose_its_space() {
    assert_message!(
        "The copr-rpmbuild seems started, per:\nstdout:\nstderr: hi",
        Message::RemoteBuildStarted { stdout: Some(""), stderr: Some("hi"), .. }
    );
}

#[test]
fn a_finished_build_may_lose_its_trailing_space() {
    let text = "Finished build: id=7 failed=False timeout=60 destdir=/r chroot=c ";
    for text in [text, text.trim_end()] {
        assert_message!(
            text,
            Message::BuildFinished { build_id: "7", failed: false, chroot: "c", .. }
        );
    }
    assert_message!(
        "Finished build: id=7 failed=True timeout=60 destdir=/r chroot=c",
        Message::BuildFinished { failed: true, timeout: Some(timeout), .. } if timeout.as_secs() == 60
    );
}

#[test]
fn durations_have_their_units() {
    assert_message!(
        "Worker succeeded build, took 1.5",
        Message::WorkerFinished { verdict: Verdict::Succeeded, took, .. } if *took == Duration::from_millis(1500)
    );
    assert_message!(
        "rpmeta: predicted 3 min for widget on c -> fine",
        Message::Prediction { predicted, package: "widget", .. } if predicted.as_secs() == 180
    );
    assert_message!("Going to sleep 20s and re-try.", Message::Sleeping { delay, .. } if delay.as_secs() == 20);
}

#[test]
fn an_expiry_has_no_seconds() {
    assert_message!(
        "The expiration time was set to 2025-01-02 04:05",
        Message::BuilderExpiry { expires, .. } if expires.to_string() == "2025-01-02T04:05:00.000000000Z"
    );
}

#[test]
fn a_probe_has_a_status_only_in_plain_words() {
    assert_message!(
        "Periodic builder liveness probe: dead",
        Message::LivenessProbe { status: Some(Liveness::Dead), .. }
    );
    assert_message!(
        "Periodic builder liveness probe: Status: False",
        Message::LivenessProbe { status: None, .. }
    );
}

#[test]
fn packages_are_a_python_list_or_a_line_each() {
    for text in ["Built packages:\n['a 1.0', 'a-devel 2']", "Built packages:\na 1.0\na-devel 2\n"] {
        let Ok(Message::BuiltPackages { packages, .. }) = Message::parse(text) else {
            panic!("{text}")
        };
        let packages: Vec<_> =
            packages.iter().map(|package| (package.name, package.version)).collect();
        assert_eq!(packages, [("a", "1.0"), ("a-devel", "2")]);
    }
}

#[test]
fn a_reason_is_free_of_its_tags() {
    assert_message!(
        "Build failed: Backend process error: createrepo failed",
        Message::BuildFailed {
            reason: "createrepo failed",
            fault: Some(Fault::CreaterepoFailed),
            ..
        }
    );
    assert_message!(
        "Backend process error: odd (in a way)\nmore",
        Message::BackendError {
            reason: "odd (in a way)",
            fault: None,
            origin: None,
            details: Some("more"),
            ..
        }
    );
}

#[test]
fn a_known_fault_needs_no_tag() {
    assert_message!(
        "Giving up waiting for copr_base repository, sorry",
        Message::BackendError { fault: Some(Fault::RepositoryMissing), .. }
    );
    assert_message!(
        "Unexpected exception (in /lib/worker.py:12)",
        Message::BackendError {
            reason: "Unexpected exception",
            origin: Some("/lib/worker.py:12"),
            ..
        }
    );
}

#[test]
fn an_old_job_glues_its_directory_to_the_next_label() {
    let text = "Start build: BuildJob<id: 7, owner: @g, project: p, project_dir: p:pr:1git branch: None, git hash: 0a1b2c3, status: 3 >";
    let Ok(Message::JobStarted { job, .. }) = Message::parse(text) else { panic!("no job") };
    assert_eq!((job.build_id, job.owner, job.project_dir), ("7", "@g", Some("p:pr:1")));
    assert_eq!((job.branch, job.commit, job.status), (None, Some("0a1b2c3"), JobStatus::Running));
}

#[test]
fn an_old_clone_may_swap_branch_and_hash() {
    for text in [
        "Cloning Dist Git repo r, branch 0a1b2c3, hash f22",
        "Cloning Dist Git repo r, branch f22, hash 0a1b2c3",
    ] {
        assert_message!(text, Message::Cloning { branch: "f22", commit: "0a1b2c3", .. });
    }
}

#[test]
fn an_old_failure_carries_the_builders_output() {
    assert_message!(
        "builder.build error building pkg `w`: bad; return code: 2; stdout: a\nb",
        Message::PackageFailed {
            package: "w",
            reason: "bad",
            exit_code: Some(2),
            details: Some("stdout: a\nb"),
            ..
        }
    );
}

#[test]
fn the_example_log_is_typed_but_for_the_builders_output() {
    let log = read("examples/logs/copr.log");
    let texts: Vec<_> =
        messages(&log).into_iter().filter(|message| matches!(message, Message::Text(_))).collect();
    assert_eq!(texts, [Message::Text("Builder is ready to be used\n")]);
}

#[test]
#[ignore = "reads ../shared"]
fn the_sample_has_76_records() {
    assert_eq!(messages(&read("../shared/samples/copr-backend.log")).len(), 76);
}
