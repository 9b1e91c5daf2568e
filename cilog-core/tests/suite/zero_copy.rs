//! Records borrow from the input, and reading them allocates nothing a line.

use cilog_core::Format;

use crate::toy::{Line, Message, Toy};

const LINES: &str =
    "2025-01-02T03:04:05Z Starting build\n2025-01-02T03:05:08Z Finished build in 1m3s (exit 2)\n";

#[test]
fn text_fields_point_into_the_input() {
    let text = Toy::clean(LINES.as_bytes());
    let Some(Line { message: Message::Started { name }, .. }) =
        Toy::entries(&text).next().unwrap().record
    else {
        panic!("the first line starts a step");
    };
    assert!(std::ptr::eq(name, &LINES[30..35]));
}

#[test]
fn ten_thousand_lines_allocate_nothing() {
    let log = LINES.repeat(5_000);
    let counted = allocation_counter::measure(|| {
        let text = Toy::clean(log.as_bytes());
        assert_eq!(Toy::entries(&text).filter(|entry| entry.record.is_some()).count(), 10_000);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_reader_allocates_only_its_buffers() {
    let log = LINES.repeat(5_000);
    let counted = allocation_counter::measure(|| {
        let mut reader = Toy::reader();
        assert_eq!(
            log.as_bytes().chunks(1_000).map(|chunk| reader.push(chunk).count()).sum::<usize>(),
            10_000
        );
    });
    assert!((1..20).contains(&counted.count_total), "{counted:?}");
}
