use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar_inline = r#"
    // include: <common>
    line = { "took " ~ decimal }
"#)]
struct Line {
    decimal: u32,
}

fn main() {}
