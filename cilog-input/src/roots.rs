//! Keeps the reading below some folders, also where `..` or a symbolic link leads out of them.

use std::path::{self, Path, PathBuf};

pub(crate) const OUTSIDE: &str = "it is outside the folders that may be read";

/// `None` allows any path.
#[derive(Clone, Copy, Default)]
pub(crate) struct Roots<'r>(pub(crate) Option<&'r [PathBuf]>);

impl Roots<'_> {
    /// A path that does not exist goes by its nearest folder that does. So a refusal does not tell which files there are.
    pub(crate) fn allow(self, path: &Path) -> bool {
        let Some(roots) = self.0 else { return true };
        let Ok(path) = path::absolute(path) else { return false };
        let Some(real) = path.ancestors().find_map(|known| known.canonicalize().ok()) else {
            return false;
        };
        roots.iter().any(|root| root.canonicalize().is_ok_and(|root| real.starts_with(root)))
    }
}
