//! Shows summaries to people and to other programs. Text from a log stays text in all that it writes.
//!
//! ```
//! let jobs = cilog_core::Registry::new().summarize(b"make: Nothing to be done\n");
//! assert!(cilog_report::markdown(jobs).contains("No verdict"));
//! ```

#![forbid(unsafe_code)]

mod annotations;
mod builds;
mod context;
mod diff;
mod digest;
mod failures;
mod history;
mod json_text;
mod junit;
mod markdown;
mod model;
mod records;
mod schema;
mod show;
mod steady;
mod test_table;
mod text;
mod trace;
mod untrusted;
mod wording;

pub use annotations::Annotations;
use cilog_core::Summary;
pub use context::{Context, NoSuchStep};
pub use diff::Diff;
pub use digest::Digest;
pub use history::{Findings, History};
pub use junit::Junit;
pub use records::RecordWriter;
pub use schema::schema;
pub use show::Show;
pub use test_table::TestTable;
pub use trace::{Trace, Untimed};
pub use untrusted::masked;
#[doc(hidden)]
pub use {
    show::{UNSTORED, quoted},
    untrusted::{escaped, inert},
};

/// Markdown for a pull request's comment or a step's summary. See [`Digest::markdown`].
pub fn markdown(jobs: impl IntoIterator<Item = Summary>) -> String {
    Digest::from_iter(jobs).markdown()
}
