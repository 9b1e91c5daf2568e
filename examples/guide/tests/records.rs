use std::time::Duration;

use cilog_core::Format;
use cilog_kiln::{Kiln, Message};

#[test]
fn a_failed_step_has_its_time_and_exit_code() {
    let text = Kiln::clean(include_bytes!("../kiln.log"));
    let entry = Kiln::entries(&text).find(|entry| entry.line == 10).unwrap();
    let took = Duration::from_secs(63);
    assert_eq!(entry.record.unwrap().message, Message::Ended { name: "test", took, code: Some(1) });
}

#[test]
fn parses_as_pest_does() {
    let report = cilog_core::conformance::check::<Kiln>(include_bytes!("../kiln.log"));
    assert_eq!((report.unparsed, report.bad_values), (0, 0));
}

#[test]
#[should_panic(expected = "parses no record")]
fn a_log_of_another_system_is_no_test() {
    cilog_core::conformance::check::<Kiln>("no stamp");
}
