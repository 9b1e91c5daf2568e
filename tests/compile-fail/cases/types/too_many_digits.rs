use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = r#"
    line   = { octet ~ " " ~ status }
    octet  = { ASCII_DIGIT{1, 3} }
    status = { ASCII_DIGIT{3} }
"#)]
struct Line {
    octet: u8,
    status: u8,
}

fn main() {}
