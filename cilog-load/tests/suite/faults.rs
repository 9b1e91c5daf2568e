//! A broken grammar names its file, its line and the fix.

use std::fs;

use cilog_load::Grammars;

#[test]
fn each_fault_names_its_line_and_its_fix() {
    let tool = |comment| format!("// tool: t\n/// {comment}\nlost = {{ \"lease lost\" }}");
    let format = |comment| format!("// format: f\n/// {comment}\nline = {{ \"go\" }}");
    for (grammar, line, fix) in [
        (tool("means: problme decisive"), 2, "did you mean `problem`?"),
        (tool("means: problem decisve"), 2, "did you mean `decisive`?"),
        (tool("means: problem likely netwrok"), 2, "did you mean `network`?"),
        (tool("means: problem"), 2, "add `decisive`, `recap`"),
        (tool("maens: problem likely"), 2, "did you mean `means`?"),
        (tool("means: step start"), 2, "is a meaning of a format"),
        (tool("means: test passed"), 2, "needs a capture `test`"),
        (tool("means: outcome infra"), 2, "add `/// means: problem decisive`"),
        (tool("as: flie"), 2, "did you mean `file`?"),
        (tool("example: lease found\n/// means: retry"), 2, "correct the example or the rule"),
        (tool("Only prose."), 1, "this tool has no meaning"),
        (format("means: step start"), 2, "needs a capture `name`"),
        (format("means: outcome passed"), 2, "`success`"),
        (format("A step.\n// means: step start"), 3, "write `/// means: step start`"),
        (format("anywhere"), 2, "is no entry of a tool"),
        (format("means: job\n// detect: marker"), 3, "there is no rule `marker`"),
        ("// format: f\nrow = { ANY* }".into(), 1, "the rule `line`"),
        ("// fromat: f\nline = { ANY* }".into(), 1, "did you mean `format`?"),
        ("line = { ANY* }".into(), 1, "add `// format: NAME` or `// tool: NAME`"),
        ("// tool: t\n/// means: retry\nany = { ANY+ }".into(), 3, "begin it with a literal"),
    ] {
        let message = Grammars::from_text("g.pest", &grammar).unwrap_err().to_string();
        let is_named = message.starts_with(&format!("g.pest:{line}: "));
        assert!(is_named && message.contains(fix), "{grammar}\n{message}");
    }
}

#[test]
fn a_folder_may_hold_included_files_but_no_stray_ones() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let fault = || Grammars::read([folder.path()]).err().map(|error| error.to_string());
    assert!(fault().unwrap().contains("no `.pest` file"));
    write(
        "a.pest",
        "\u{feff}// tool: a\r\n// include: b.pest\r\n/// means: retry\r\nagain = { words }\r\n",
    );
    write("b.pest", "words = { \"once more\" }");
    assert_eq!(fault(), None);
    write("c.pest", "other = { \"x\" }");
    assert!(fault().unwrap().contains("c.pest:1: "));
}

#[test]
fn a_slip_of_syntax_says_what_to_write() {
    for (body, fix) in [
        (r#""\u{7}""#, r"write `\u{07}`"),
        (r#""\e[0m""#, r"write `\x1b`"),
        (r#""done ~ EOI"#, "add the closing `\"`"),
        ("[0-9]+", "write `ASCII_DIGIT`"),
        ("[^a-f ]+", r#"write `(!('a'..'f' | " ") ~ ANY)`"#),
        (r#""exit " ~ \d+"#, "write `ASCII_DIGIT`"),
        (r#""a\.b""#, r#"write `"."`"#),
        (r#""a" ~ .*"#, "write `ANY`"),
        (r#""a" ~ $"#, "write `EOI`"),
        ("'done'", r#"write `"done"`"#),
    ] {
        let grammar = format!("// format: it's\nline = {{ {body} }}\ntext = {{ \"x\" }}");
        let message = Grammars::from_text("g.pest", &grammar).unwrap_err().to_string();
        assert!(message.starts_with("g.pest:2: ") && message.contains(fix), "{body}\n{message}");
    }
}
