use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = r#"
    WHITESPACE = _{ " " }
    /// example: exit 3
    line = { "exit" ~ " " ~ code }
    code = @{ ASCII_DIGIT+ }
"#)]
struct Line {
    code: u32,
}

fn main() {}
