//! The formats that a program knows, and which of them a log has.

mod any_format;
mod detect;
mod kinds;

pub use any_format::{AnyFormat, AnyReader, Block};
pub use detect::Evidence;
pub use kinds::{Kind, KindField};

use std::sync::Arc;

use crate::problems::Tools;
use crate::{Format, Plain, Tool};

/// A set of formats, and of the tools whose errors are found in their logs. It always has `plain`, for text that no other claims.
///
/// ```
/// let registry = cilog_core::Registry::new();
/// assert_eq!(registry.detect(b"some text").name(), "plain");
/// ```
#[derive(Debug, Clone)]
pub struct Registry {
    formats: Vec<AnyFormat>,
    plain: AnyFormat,
    pub(crate) tools: Arc<Tools>,
}

impl Registry {
    /// A registry of `plain` alone.
    pub fn new() -> Self {
        Self { formats: Vec::new(), plain: AnyFormat::of::<Plain>(), tools: Arc::default() }
    }

    /// Adds a format, or replaces the one of the same name.
    #[must_use]
    pub fn with<F: Format>(mut self) -> Self {
        let format = AnyFormat::of::<F>();
        let known =
            self.formats.iter_mut().chain([&mut self.plain]).find(|it| it.name() == F::NAME);
        match known {
            Some(known) => *known = format,
            None => self.formats.push(format),
        }
        self
    }

    /// Adds a tool, or replaces the one of the same name. Where two tools read a line alike, the later one counts.
    #[must_use]
    pub fn with_tool<T: Tool>(mut self) -> Self {
        self.tools = Arc::new(self.tools.with::<T>());
        self
    }

    /// The formats in the order they were added, and `plain` last.
    pub fn formats(&self) -> impl Iterator<Item = &AnyFormat> {
        self.formats.iter().chain([&self.plain])
    }

    /// The format of this name.
    pub fn format(&self, name: &str) -> Option<&AnyFormat> {
        self.formats().find(|format| format.name() == name)
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}
