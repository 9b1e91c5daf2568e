//! Cleaning and framing.

use cilog_core::limits::{LINE_BYTES, Limit, RECORD_BYTES};
use cilog_core::{Format, Plain, PlainLine, Registry};

#[derive(Format)]
#[cilog(name = "raw", grammar = "plain.pest", record = PlainLine<'a>, keep_escapes)]
struct Raw;

#[derive(Format)]
#[cilog(name = "long", grammar = "toy.pest", record = PlainLine, starts = "started")]
struct Long;

#[test]
fn cleaning_drops_noise_and_keeps_the_rest() {
    let cases: [(&[u8], &str); 15] = [
        (b"\xef\xbb\xbfa\n\xef\xbb\xbfb", "a\nb"),
        (b"a\r\nb\r\r\nc\r\x1b[0K\n", "a\nb\nc\n"),
        (b"10%\r\x1b[K50%\n\r\x1b[Kdone", "10%\r50%\ndone"),
        (b"a\rb\r\rc\r", "a\nb\n\nc\n"),
        (b"\0\0a\0\r\0\n\0\0\0", "a\n"),
        (b"\x1b\0[\0m\0a\0", "a"),
        (b"\x1b[1;31merror\x1b(B\x1b[m: x", "error: x"),
        (b"\x1b]8;;http://a\x1b\\link\x1b]8;;\x07", "link"),
        (b"^[[31mred^[[0m", "red"),
        (b"grep '^[[:alpha:]]' '^[[0-9]'", "grep '^[[:alpha:]]' '^[[0-9]'"),
        (b"cut \x1b[3\nnext", "cut \x1b[3\nnext"),
        (b"\x1b]0;open\nnext\x07", "\x1b]0;open\nnext\x07"),
        (b"caf\xe9 \0", "caf\u{fffd} "),
        (b"\xfe\xff\0a\0\r\0\n\xd8\x34\xdd\x1e\0", "a\n𝄞\u{fffd}"),
        (b"n\0o\0 \0B\0O\0M\0", "no BOM"),
    ];
    for (bytes, wanted) in cases {
        assert_eq!(Plain::clean(bytes), wanted);
    }
}

#[test]
fn cr_ends_lines_by_the_head_wherever_the_chunks_end() {
    let log = "a\r".repeat(40_000) + "b\r\nc\nd";
    let clean = Plain::clean(log.as_bytes());
    assert!(clean == "a\n".repeat(40_000) + "b\nc\nd");
    for size in [1, 50_000] {
        let (mut reader, mut lines) = (Plain::reader(), 0);
        for chunk in log.as_bytes().chunks(size) {
            lines += reader.push(chunk).count();
        }
        assert_eq!(lines + reader.finish().count(), 40_003);
    }
}

#[test]
fn a_reader_that_is_cloned_within_a_character_goes_on_alike() {
    let text = "\u{feff}some 𝄞 and é\n𝄞𝄞 more\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for log in [text.as_bytes(), &utf16] {
        let (mut reader, mut lines) = (Registry::new().detect(b"").reader(), Vec::new());
        for byte in log {
            reader = reader.clone();
            reader.push(&[*byte]).for_each(|entry| lines.push(entry.text.to_owned()));
        }
        assert_eq!(lines, ["some 𝄞 and é", "𝄞𝄞 more"]);
        assert_eq!([(); 2].map(|()| reader.finish().format_of(0).is_some()), [true; 2]);
    }
}

#[test]
fn a_format_can_keep_escapes() {
    assert_eq!(Raw::clean(b"\x1b[31mred\r\n"), "\x1b[31mred\n");
}

#[test]
fn strings_for_the_terminal_are_dropped() {
    let log = b"a\x1b_bk;t=1\x07b\x1b]1338;url=x\x1b\\c\x1bPq\x1b\\d";
    assert_eq!(Plain::clean(log), "abcd");
}

#[test]
fn a_record_runs_to_the_next_start_and_earlier_lines_stand_alone() {
    let entries: Vec<_> = Long::entries("x\ny\nStarting a\nmore\n\nStarting b\n")
        .map(|it| (it.line, it.text))
        .collect();
    assert_eq!(entries, [(1, "x"), (2, "y"), (3, "Starting a\nmore\n"), (6, "Starting b")]);
}

#[test]
fn a_reader_gives_a_record_as_soon_as_it_is_whole() {
    let mut reader = Long::reader();
    let counts = ["x\n", "Starting a\n", "more\nStarting", " b\n"]
        .map(|chunk| reader.push(chunk.as_bytes()).count());
    assert_eq!(counts, [1, 0, 0, 1]);
}

#[test]
fn an_over_long_line_is_cut_and_the_scan_goes_on() {
    let log = format!("a\n{}\nb\n", "x".repeat(LINE_BYTES + 5));
    for size in [100_000, log.len()] {
        let (mut reader, mut seen) = (Plain::reader(), Vec::new());
        for chunk in log.as_bytes().chunks(size) {
            seen.extend(reader.push(chunk).map(|it| (it.line, it.text.len())));
        }
        assert_eq!(seen, [(1, 1), (2, LINE_BYTES), (3, 1)]);
        assert_eq!(
            reader.overflows().iter().map(|it| (it.limit, it.line, it.excess)).collect::<Vec<_>>(),
            [(Limit::LineBytes, 2, 5)]
        );
    }
}

#[test]
fn an_over_long_record_is_split_and_loses_no_line() {
    let log = format!(
        "Starting a\n{}Starting b\nmore\n",
        ("x".repeat(RECORD_BYTES / 4) + "\n").repeat(6)
    );
    for size in [100_000, log.len()] {
        let (mut reader, mut lines) = (Long::reader(), Vec::new());
        for chunk in log.as_bytes().chunks(size) {
            lines.extend(reader.push(chunk).map(|it| it.line));
        }
        lines.extend(reader.finish().map(|it| it.line));
        assert_eq!(lines, [1, 5, 6, 7, 8]);
        assert_eq!(
            reader.overflows().iter().map(|it| (it.limit, it.line)).collect::<Vec<_>>(),
            [(Limit::RecordBytes, 1)]
        );
    }
}
