//! Logs that are not UTF-8, or not bare text.

use crate::support::{cilog, gzip};

const ERROR: &str = "make: *** café is missing\n";

#[test]
fn replaced_bytes_get_one_note_and_the_option_reads_them() {
    let log = b"caf\xe9\nmake: *** caf\xe9 is missing\n";
    for command in ["parse", "summary"] {
        let run = cilog(&[command, "--format", "plain"], log);
        assert_eq!((run.status, run.stderr.matches("--encoding").count()), (Some(0), 1));
    }
    let run = cilog(&["parse", "--format", "plain", "--encoding", "windows-1252"], &gzip(log));
    assert_eq!((run.stderr.as_str(), run.json()[1]["text"].as_str()), ("", Some(ERROR.trim())));
}

#[test]
fn a_bom_overrides_the_option() {
    let log = format!("\u{feff}{ERROR}");
    let utf16: Vec<_> = log.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [log.as_bytes(), &utf16] {
        let run = cilog(&["parse", "--encoding", "shift_jis"], bytes);
        assert_eq!(run.json()[0]["text"], ERROR.trim());
    }
}

#[test]
fn utf16_without_a_bom_needs_the_option_only_for_other_letters_than_ascii() {
    let text = |log: &str, flags: &[&str]| {
        let bytes: Vec<_> = log.encode_utf16().flat_map(u16::to_le_bytes).collect();
        cilog(&[&["parse"], flags].concat(), &bytes).json()[0]["text"].clone()
    };
    assert_eq!(text("\x1b[31mno rule\x1b[0m\r\n", &[]), "no rule");
    assert_eq!(text("ошибка сборки\n", &["--encoding", "utf-16le"]), "ошибка сборки");
}

#[test]
fn an_unknown_label_is_refused() {
    let run = cilog(&["summary", "--encoding", "klingon"], b"");
    assert!(run.status == Some(2) && run.stderr.contains("no encoding has this label"));
}

#[test]
fn a_log_in_json_gets_a_note() {
    let has_note = |log: &str| cilog(&["summary"], log.as_bytes()).stderr.contains("JSON");
    assert!(has_note(r#"{"content": "one\ntwo"}"#));
    assert!(has_note("{\"log\":\"one\\n\"}\n{\"log\":\"tw"));
    assert!(has_note("[\n  \"one\",\n  \"two\"\n]\n"));
    assert!(!has_note("[INFO] \"one\"\n") && !has_note("{\"a\": 1}\nbuilding\n"));
}
