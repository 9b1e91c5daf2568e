use cilog_core::{Record, Timestamp};

#[derive(Record)]
#[cilog(grammar_inline = r#"
    /// example: 03:04|03:04|2025-01-02
    line  = { clock ~ "|" ~ typo ~ "|" ~ day }
    clock = { UNTIL("|") }
    typo  = { UNTIL("|") }
    day   = { ANY+ }
"#)]
struct Line {
    #[cilog(format = "%H:%M")]
    clock: Timestamp,
    #[cilog(format = "%Y %J")]
    typo: Timestamp,
    #[cilog(format = "%d.%m.%Y")]
    day: Timestamp,
}

fn main() {}
