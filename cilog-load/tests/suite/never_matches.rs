//! A rule that can never match is refused, and a comment that is nearly right gets a warning.

use cilog_load::Grammars;

/// The messages for a format whose `message` is on its third line.
fn of_format(message: &str) -> Vec<String> {
    messages(&format!(
        "// format: f\n// include: <common>\n{message}\nline = {{ \"> \" ~ (message ~ EOI | text) }}\ntext = {{ ANY* }}"
    ))
}

fn messages(grammar: &str) -> Vec<String> {
    match Grammars::from_text("g.pest", grammar) {
        Ok(grammars) => grammars.warnings().map(|warning| format!("warning: {warning}")).collect(),
        Err(error) => error.to_string().lines().map(str::to_owned).collect(),
    }
}

#[test]
fn each_mistake_gets_one_message_with_its_line_and_its_fix() {
    for (message, words) in [
        (
            "message = { \"Step \" ~ name ~ \" failed\" }\nname = { ANY+ }",
            "`name` (g.pest:4) takes the rest of the line",
        ),
        (
            "message = { \"Step \" ~ name ~ \" failed\" }\nname = { rest_of_line }",
            "`name` (g.pest:4) takes the rest",
        ),
        ("message = { \"Step \" ~ rest_of_line ~ \" failed\" }", "as `(!\" failed\" ~ ANY)+` does"),
        (
            "message = { \"Step\" ~ name ~ \"failed\" }\nname = { ANY+ }\nWHITESPACE = _{ \" \" }",
            "`name` (g.pest:4) takes",
        ),
        (
            "message = { \"Step \" ~ ANY+ ~ (\" (\" ~ unsigned ~ \")\")? }",
            "the part that begins with \" (\"",
        ),
        (
            "message = { \"v\" ~ ASCII_DIGIT+ ~ ASCII_DIGIT{2} ~ EOI }",
            "the repeat of a digit takes all that it can",
        ),
        ("message = { non_blank ~ \": done\" }", "`non_blank` (<common>:"),
        ("message = { \"a\" ~ EOI ~ \"b\" }", "ends the text"),
        ("message = { (\"FAIL\" | \"FAILED\") ~ EOI }", "put \"FAILED\" first"),
        ("message = { \"done\" ~ NEWLINE }", "let records span lines with `starts`"),
        ("message = { \"done \" ~ rest_of_line ~ \"\\n\" ~ EOI }", "a record has no line end"),
        ("message = { \"\\x1b[31mFAIL\" ~ ANY* }", "`keep_escapes`"),
        ("message = { \"\\x1b[\" ~ ASCII_DIGIT+ ~ \"m\" ~ ANY* }", "cleaning drops the escape"),
        ("message = { SOI ~ \"done\" ~ EOI }", "remove the `SOI`"),
        ("message = { \"exit \" ~ #code = unsigned }", "has the tag `#code`"),
        ("/// Example: done\nmessage = { \"done\" }", "write `/// example:`"),
        ("/// exmaple: done\nmessage = { \"done\" }", "write `/// example:`"),
        ("// example: done\nmessage = { \"done\" }", "write `/// example:`"),
        ("/// include: other.pest\nmessage = { \"done\" }", "write `// include:`"),
    ] {
        let found = of_format(message);
        let is_certain = !words.contains("write `//") && !words.contains("has the tag");
        let start = if is_certain { "g.pest:3: " } else { "warning: g.pest:3: " };
        let is_right = |found: &String| found.starts_with(start) && found.contains(words);
        assert!(matches!(&found[..], [only] if is_right(only)), "{message}\n{found:#?}");
        let allowed = message.replacen("message =", "/// allow: warnings\nmessage =", 1);
        assert_eq!(of_format(&allowed), [""; 0], "{allowed}");
    }
}

#[test]
fn a_sound_grammar_gets_none() {
    for message in [
        "message = { \"Step \" ~ (!\" failed\" ~ ANY)+ ~ \" failed\" ~ EOI }",
        "message = { (\"FAILED\" | \"FAIL\") ~ !(\"a\" | \"ab\") ~ end_of_message }",
        "message = { \"done \" ~ rest_of_line ~ \" \"* ~ NEWLINE? ~ (\"\\n\" | EOI) }",
        "message = { ASCII_DIGIT{2} ~ ASCII_DIGIT+ ~ \"\\r\" ~ ANY* }",
        "message = { (small | large) ~ EOI }\nsmall = { unsigned }\nlarge = { unsigned }",
        "// starts: message\nmessage = { \"done\" ~ NEWLINE ~ ANY* }",
        "// keep_escapes\nmessage = { \"\\x1b[31mFAIL\" ~ ANY* }",
        "/// For example: when it is done.\nmessage = { \"done\" }",
    ] {
        assert_eq!(of_format(message), [""; 0], "{message}");
    }
}

#[test]
fn a_tool_s_line_does_not_end_the_text() {
    let tool = |end| {
        messages(&format!("// tool: t\n/// means: retry\nagain = {{ \"trying again\" ~ {end} }}"))
    };
    assert!(
        tool("EOI")[0].starts_with("g.pest:3: rule `again` can never match: a tool's line ends in")
    );
    assert_eq!(tool("(NEWLINE | EOI)"), [""; 0]);
}
