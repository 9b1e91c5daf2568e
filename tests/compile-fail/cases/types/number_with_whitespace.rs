use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = r#"
    WHITESPACE = _{ " " }
    line = { "exit" ~ code }
    code = { ASCII_DIGIT+ }
"#)]
struct Line {
    code: u32,
}

fn main() {}
