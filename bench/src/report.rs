//! Prints the rows.

/// What a figure should be.
#[derive(Debug, Clone, Copy)]
pub enum Target {
    /// This or more.
    AtLeast(f64),
    /// This or less.
    AtMost(f64),
    /// The figure is only reported.
    None,
}

/// Prints a figure, whether its target holds, and the measurements behind it.
pub fn row(label: &str, figure: f64, unit: &str, target: Target, detail: &str) {
    let (target, verdict) = match target {
        Target::AtLeast(least) => (format!(">= {least}"), verdict(figure >= least)),
        Target::AtMost(most) => (format!("<= {most}"), verdict(figure <= most)),
        Target::None => (String::new(), ""),
    };
    // A rare allocation must not look like none.
    let digits = if figure > 0.0 && figure < 0.01 { 5 } else { 2 };
    println!("  {label:<58} {figure:>8.digits$} {unit:<4} {target:<7} {verdict:<6}  {detail}");
}

/// Prints why a row has no figure.
pub fn skipped(label: &str, reason: &str) {
    println!("  {label:<58} skipped: {reason}");
}

/// Bytes in millions.
pub fn megabytes(bytes: usize) -> f64 {
    bytes as f64 / 1e6
}

fn verdict(holds: bool) -> &'static str {
    if holds { "holds" } else { "MISSED" }
}
