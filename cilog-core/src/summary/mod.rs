//! From typed records to what happened in a job.
//!
//! A format's [`Summarize`] type turns each record into events on a [`Job`], which becomes a [`Summary`].

mod clock;
mod driver;
mod facts;
mod job;
mod model;
mod steps;
mod summarizer;
mod verdict;

pub(crate) use driver::OnlyOutput;
pub use driver::{Driver, Summarize, drive};
pub use job::Job;
pub use model::{ErrorMark, Fact, Outcome, Problem, Silence, Step, Summary};
pub use steps::StepId;
pub use summarizer::Summarizer;

use crate::limits::TEXT_BYTES;

/// The part of `text` that a summary keeps: an ellipsis stands for what is past [`TEXT_BYTES`].
pub(crate) fn kept(text: &str) -> String {
    if text.len() <= TEXT_BYTES {
        return text.to_owned();
    }
    let end = (0..=TEXT_BYTES).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0);
    format!("{}…", &text[..end])
}
