//! Tests that a format parses as pest would. It needs the feature `reference`.
//!
//! With that feature, `#[derive(Format)]` also builds the parser that `pest_derive` makes of the same
//! grammar. The checks here hold the two against each other: the same verdict, variant and captures.

use crate::format::Format;
use crate::reference::run;
pub use crate::reference::{Difference, Report};
use crate::registry::AnyFormat;

/// Compares the parsers on every example of `F`'s grammar, and on every record of `log`.
///
/// # Panics
///
/// At the first difference, at an example whose value does not convert, and if the log has text but not one record parses.
///
/// ```
/// let report = cilog_core::conformance::check::<cilog_core::Plain>("one\ntwo\none\n");
/// assert_eq!((report.records, report.repeats), (3, 1));
/// ```
#[track_caller]
pub fn check<F: Format>(log: impl AsRef<[u8]>) -> Report {
    match run::<F>(log.as_ref()) {
        Ok(report) if report.records > 0 && report.unparsed == report.records => {
            panic!("format `{}` parses no record of this log; `cilog try` shows why", F::NAME)
        }
        Ok(report) => report,
        Err(difference) => panic!("{difference}"),
    }
}

/// [`check`] for a format of a registry.
///
/// # Errors
///
/// The first difference.
pub fn check_any(format: &AnyFormat, log: impl AsRef<[u8]>) -> Result<Report, Difference> {
    format.conformance.ok_or_else(|| Difference::no_reference(format.name()))?(log.as_ref())
}
