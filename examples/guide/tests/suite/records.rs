use std::time::Duration;

use cilog_core::Format;
use cilog_kiln::{Kiln, Message};

#[test]
fn a_failed_step_has_its_time_and_exit_code() {
    let text = Kiln::clean(include_bytes!("../../kiln.log"));
    let entry = Kiln::entries(&text).find(|entry| entry.line == 10).unwrap();
    let took = Duration::from_secs(63);
    assert_eq!(
        entry.record.unwrap().message,
        Message::Ended { name: "test", took, exit_code: Some(1) }
    );
}

#[test]
fn parses_as_pest_does() {
    let report = cilog_core::conformance::check::<Kiln>(include_bytes!("../../kiln.log"));
    assert_eq!((report.unparsed, report.bad_values), (0, 0));
}

#[test]
#[should_panic(expected = "parses no record")]
fn a_log_of_another_system_is_no_test() {
    cilog_core::conformance::check::<Kiln>("no stamp");
}

#[test]
fn an_unstamped_error_below_a_step_is_its_output() {
    let log = "2025-01-02T03:04:05Z | Kiln build 7 of 0a1b2c3\n2025-01-02T03:04:06Z | step test started\nno clay left\n\
               2025-01-02T03:04:07Z | step test ended in 1s (exit 2)\n";
    let job = cilog_core::Registry::new().with::<Kiln>().summarize(log.as_bytes()).remove(0);
    assert_eq!((job.causes[0].line, job.causes[0].text.as_str()), (3, "no clay left"));
}
