use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = r#"
    line   = { "cached=" ~ cached }
    cached = { "true" | "false" }
"#)]
struct Line {
    cached: bool,
}

fn main() {}
