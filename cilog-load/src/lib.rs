//! Loads formats and tools from grammars at run time, as `cilog --grammar` does.
//!
//! ```
//! let grammar = r#"
//!     // tool: house
//!     /// anywhere
//!     /// means: problem decisive infra
//!     lease_lost = { "lease on the build host was lost" }
//! "#;
//! let grammars = cilog_load::Grammars::from_text("house.pest", grammar)?;
//! let registry = grammars.add_to(cilog_core::Registry::new());
//! let jobs = registry.summarize(b"10:00 the lease on the build host was lost\n");
//! assert_eq!(jobs[0].causes[0].category, Some(cilog_core::Category::Infra));
//! # Ok::<(), cilog_load::Error>(())
//! ```

#![forbid(unsafe_code)]

mod files;
mod format;
mod loaded;
mod parser;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use cilog_core::Registry;
use cilog_grammar::Source;

use self::loaded::{Loaded, Warned};
#[doc(hidden)]
pub use self::{format::format, loaded::tool, parser::Parser};

/// Checked formats and tools.
///
/// A registry lends out names that live for ever, so each distinct grammar stays in memory once it is loaded.
#[derive(Debug, Clone)]
pub struct Grammars(Vec<Warned>);

impl Grammars {
    /// Loads `.pest` files, or folders of them. In a folder, a file that another includes need not be a format or a tool.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        Self::of(paths.into_iter().flat_map(|path| files::sources(path.as_ref())))
    }

    /// Loads a grammar that is not in a file. It can include only `<common>`. Messages call it `name`.
    pub fn from_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::of([Ok(Source::inline(name, text))])
    }

    fn of(
        sources: impl IntoIterator<Item = Result<Source, cilog_grammar::Error>>,
    ) -> Result<Self, Error> {
        let (mut all, mut faults) = (Vec::new(), Vec::new());
        for source in sources {
            match source.map_err(|fault| vec![fault]).and_then(Loaded::of) {
                Ok(loaded) => all.push(loaded),
                Err(more) => faults.extend(more),
            }
        }
        // Several grammars can include one broken file.
        faults.sort();
        faults.dedup();
        if faults.is_empty() { Ok(Self(all)) } else { Err(Error(faults)) }
    }

    /// What is wrong with them though they load, such as a comment that is nearly a directive: `file.pest:line: what is wrong; the fix`.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let all: BTreeSet<_> = self.0.iter().flat_map(|(_, warnings)| warnings).collect();
        all.into_iter().map(ToString::to_string)
    }

    /// A note for each that would replace a format or a tool of `registry`: `file.pest:line: what happens; the fix`.
    pub fn replacements(&self, registry: &Registry) -> Vec<String> {
        self.0.iter().filter_map(|(loaded, _)| loaded.replacement(registry)).collect()
    }

    /// Adds them in their order. Each replaces a format or a tool of the same name.
    #[must_use]
    pub fn add_to(&self, registry: Registry) -> Registry {
        self.0.iter().fold(registry, |registry, (loaded, _)| match loaded {
            Loaded::Format(format, _) => registry.with_any(**format),
            Loaded::Tool(tool, _) => registry.with_any_tool(*tool),
        })
    }
}

/// All that is wrong with some grammars. It shows a line for each fault: `file.pest:line: what is wrong; the fix`.
#[derive(Debug, Clone)]
pub struct Error(Vec<cilog_grammar::Error>);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
