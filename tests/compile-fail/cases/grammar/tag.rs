use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = r#"line = { "exit " ~ #code = ASCII_DIGIT+ }"#)]
struct Line {
    code: u8,
}

fn main() {}
