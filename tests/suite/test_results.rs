//! `cilog tests`, and what a summary says of tests.

use quick_xml::events::Event;

use crate::support::cilog;

const PYTEST: &str = "\
============================= test session starts ==============================
tests/test_oven.py::test_bake[rye & <spelt>] FAILED                      [ 25%]
tests/test_oven.py::test_cool RERUN                                      [ 50%]
tests/test_oven.py::test_cool PASSED                                     [ 50%]
tests/test_oven.py::test_glaze SKIPPED (no sugar)                        [ 75%]
tests/test_oven.py::test_heat PASSED                                     [100%]

=================================== FAILURES ===================================
___________________________ test_bake[rye & <spelt>] ___________________________

>       raise ValueError(BURNT)
E       ValueError: ]]> \x01 \u{ffff} </failure> \"burnt\"

tests/test_oven.py:9: ValueError
================ 1 failed, 2 passed, 1 skipped, 1 rerun in 0.03s ===============
";

#[test]
fn each_result_is_a_line_of_json() {
    let results = cilog(&["tests"], PYTEST.as_bytes()).json();
    let seen: Vec<_> = results.iter().map(|it| format!("{} {}", it["status"], it["id"])).collect();
    let wanted = [
        r#""failed" "tests/test_oven.py::test_bake[rye & <spelt>]""#,
        r#""flaky" "tests/test_oven.py::test_cool""#,
        r#""skipped" "tests/test_oven.py::test_glaze""#,
        r#""passed" "tests/test_oven.py::test_heat""#,
    ];
    assert_eq!(seen, wanted);
    assert_eq!((&results[0]["file_line"], &results[1]["attempts"]), (&9.into(), &2.into()));
}

#[test]
fn junit_stays_well_formed_whatever_the_log_holds() {
    let xml = cilog(&["tests", "--junit"], PYTEST.as_bytes()).stdout;
    assert!(!xml.contains(['\x01', '\u{ffff}']) && !xml.contains("]]>"), "{xml}");
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => elements.push(tag.name().0.to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    let wanted = "testsuites testsuite testcase failure testcase flakyFailure stackTrace testcase skipped testcase";
    assert_eq!(elements, wanted.split(' ').collect::<Vec<_>>());
}

#[test]
fn a_note_says_that_dots_name_no_tests() {
    let run = cilog(&["tests"], b"...\n----------------------------------------------------------------------\nRan 3 tests in 0.001s\n\nOK\n");
    assert!(run.stdout.is_empty() && run.stderr.contains('3'), "{}", run.stderr);
}

#[test]
fn a_summary_has_the_totals_and_the_flaky_tests() {
    for flags in [&["summary"][..], &["summary", "--markdown"]] {
        let printed = cilog(flags, PYTEST.as_bytes()).stdout;
        assert!(printed.contains("1 failed, 1 flaky, 1 passed, 1 skipped"), "{printed}");
        assert!(printed.contains("line 3: ") && printed.contains("::test_cool"), "{printed}");
    }
}

#[test]
fn one_error_in_many_tests_is_one_entry() {
    let failure =
        |test| format!("____ {test} ____\n\nE   OSError: the oven is off\n\noven.py:3: OSError\n");
    let log = ["test_a", "test_b", "test_c"].map(failure).concat();
    let printed = cilog(&["summary"], format!("==== FAILURES ====\n{log}").as_bytes()).stdout;
    assert!(printed.contains("The same error fails 2 more tests."), "{printed}");
    assert!(!printed.contains("Other causes"), "{printed}");
}
