//! Grammars that pest takes, and that would give a wrong summary.

use cilog_core::Registry;
use cilog_load::Grammars;

use crate::support::refusal;

const SOUND: &str = r#"// format: f
// include: <common>
line = { time ~ " " ~ (job_id | start | stop | lost | text) }
time = { iso_timestamp }
/// means: fact build_id "{number}"
job_id = { "job " ~ number ~ EOI }
/// means: step start
start = { "start " ~ name ~ EOI }
/// means: step end
stop = { "stop " ~ exit_code ~ EOI }
/// means: outcome failure
lost = { "lost" ~ EOI }
/// means: output
text = { ANY* }
name = { non_blank }
number = { unsigned }
exit_code = { signed }"#;

#[test]
fn each_is_refused_with_its_line_and_its_fix() {
    assert!(Grammars::from_text("g.pest", SOUND).is_ok());
    for (right, wrong, line, fix) in [
        ("exit_code", "exitcode", 17, "put `/// as: exit_code` above it"),
        ("exit_code", "rc", 17, "put `/// as: exit_code` above it"),
        ("time ", "stamp ", 4, "put `/// as: time` above it"),
        ("{ signed }", "{ non_blank }", 17, "narrow it to digits"),
        ("{ iso_timestamp }", "{ ASCII_ALPHA+ }", 4, "one of the stamps of `<common>`"),
        ("means: step end", "means: exit", 9, "`exit` reads no `exit_code`"),
        ("means: step end", "means step end", 9, "write `/// means: step end`"),
        ("build_id", "buildid", 5, "did you mean `build_id`?"),
        ("{number}", "{numbr}", 5, "did you mean `number`?"),
        ("\"lost\" ~ EOI", "\"lost\"", 12, "end it with `~ EOI`"),
        ("outcome failure", "outcome failure if buidling", 11, "put `/// means: set buidling`"),
        ("outcome failure", "outcome failure if", 11, "is no condition"),
        ("outcome failure", "outcome failure if not (a or b)", 11, "has no parentheses"),
        ("outcome failure", "set gone", 11, "nothing tests the flag `gone`"),
        ("outcome failure", "passed so far", 11, "put `/// means: log end` above"),
        ("outcome failure", "hold", 11, "put `/// means: confirm` above"),
        ("outcome failure", "read lost", 11, "reads itself"),
        ("step start", "step start level 0", 7, "write a number from 1"),
    ] {
        let message = refusal(&SOUND.replace(right, wrong));
        assert!(
            message.starts_with(&format!("g.pest:{line}: ")) && message.contains(fix),
            "{wrong}\n{message}"
        );
    }
}

#[test]
fn a_rule_can_say_that_it_is_no_capture() {
    let grammar = SOUND.replace("exit_code", "rc").replace("rc = ", "/// as: none\nrc = ");
    assert!(Grammars::from_text("g.pest", &grammar).is_ok());
}

#[test]
fn a_tool_s_file_must_end_with_its_line() {
    let tool = |stop| {
        format!(
            "// tool: t\n/// means: problem decisive\nflaw = {{ \"flaw in \" ~ file ~ \":\" }}\nfile = {{ (!({stop}) ~ ANY)+ }}"
        )
    };
    assert!(
        refusal(&tool(r#"":""#)).starts_with("g.pest:4: rule `file` can run over a line's end")
    );
    assert!(Grammars::from_text("g.pest", &tool(r#"":" | "\n""#)).is_ok());
}

#[test]
fn a_name_that_is_taken_gets_a_note() {
    let grammars = Grammars::from_text("g.pest", SOUND).unwrap();
    assert_eq!(grammars.replacements(&Registry::new()), [""; 0]);
    let notes = grammars.replacements(&grammars.add_to(Registry::new()));
    assert!(
        matches!(&notes[..], [note] if note.starts_with("g.pest:1: this replaces")),
        "{notes:?}"
    );
}
