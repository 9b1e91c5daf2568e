//! Finds the errors in a job's output, and ranks them as causes.
//!
//! Output gathers in a `window`. One `search` for all tools' clues picks the lines on which a
//! [`Tool`] runs (`scan`). What tools report becomes `findings`, which `rank` puts in order.

mod excerpt;
mod findings;
mod rank;
mod report;
mod scan;
mod search;
mod signature;
mod tool;
mod window;

pub(crate) use rank::Ending;
pub use report::{Finding, Report, Weight};
pub(crate) use scan::Scanner;
pub use search::Clue;
pub(crate) use tool::Tools;
pub use tool::{Diagnostic, Tool};
pub(crate) use window::Voice;
