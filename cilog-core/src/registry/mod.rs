//! The formats that a program knows, and which of them a log has.

mod any_format;
mod detect;
mod detector;
mod field_type;
mod jobs;
mod kinds;
mod line_sink;
mod masking;
mod open_jobs;
mod preamble;
mod summarizer;

pub use any_format::{AnyFormat, AnyReader, Block};
pub use detect::Evidence;
pub use field_type::{FieldType, KindField};
pub use kinds::Kind;
pub use summarizer::Summarizer;

use std::sync::Arc;

use crate::format::{Format, JobFiles, Plain};
use crate::secrets::Secrets;
use crate::tools::{AnyTool, Tool, Tools};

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
    tools: Arc<Tools>,
    secrets: Secrets,
}

impl Registry {
    /// A registry of `plain` alone.
    pub fn new() -> Self {
        let plain = AnyFormat::of::<Plain>();
        Self { formats: Vec::new(), plain, tools: Arc::default(), secrets: Secrets::default() }
    }

    /// Adds a format, or replaces the one of the same name.
    #[must_use]
    pub fn with<F: Format>(self) -> Self {
        self.with_any(AnyFormat::of::<F>())
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_any(mut self, format: AnyFormat) -> Self {
        let known = self
            .formats
            .iter_mut()
            .chain([&mut self.plain])
            .find(|known| known.name() == format.name());
        match known {
            Some(known) => *known = format,
            None => self.formats.push(format),
        }
        self
    }

    /// Adds a tool, or replaces the one of the same name. Where two tools read a line alike, the later one counts.
    #[must_use]
    pub fn with_tool<T: Tool>(self) -> Self {
        self.with_any_tool(T::any())
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_any_tool(self, tool: AnyTool) -> Self {
        let tools = Arc::new(self.tools.with(tool));
        Self { secrets: self.secrets.with_tools(Arc::clone(&tools)), tools, ..self }
    }

    /// The formats in the order they were added, and `plain` last.
    pub fn formats(&self) -> impl Iterator<Item = &AnyFormat> {
        self.formats.iter().chain([&self.plain])
    }

    /// The names of the tools.
    pub fn tools(&self) -> impl Iterator<Item = &'static str> {
        self.tools.names()
    }

    /// The format of this name.
    pub fn format(&self, name: &str) -> Option<&AnyFormat> {
        self.formats().find(|format| format.name() == name)
    }

    /// Whether a file may belong to a run, and so be read only together with others. See [`RunLayout`](crate::RunLayout).
    pub fn may_be_in_run(&self, path: &str) -> bool {
        self.formats().filter_map(|format| format.run).any(|run| (run.may_take)(path))
    }

    /// The logs among the files of an archive or a folder: each job of a run once, and then every other file.
    ///
    /// `head` gives up to so many of the first bytes of the file that has this index.
    pub fn plan(
        &self,
        paths: &[String],
        mut head: impl FnMut(usize, usize) -> Vec<u8>,
    ) -> Vec<JobFiles> {
        let mut is_free = vec![true; paths.len()];
        let runs = self.formats().filter_map(|format| format.run);
        let mut logs: Vec<_> =
            runs.flat_map(|run| run.plan(paths, &mut is_free, &mut head)).collect();
        let single =
            |index: usize| JobFiles { path: paths[index].clone(), files: vec![index], names: None };
        logs.extend((0..paths.len()).filter(|index| is_free[*index]).map(single));
        logs
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}
