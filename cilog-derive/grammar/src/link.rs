//! Reads a grammar through a symlink, to it or to its folder, that Git checked out as a text file.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The folder that `path` stands for.
pub(crate) fn folder(path: &Path) -> PathBuf {
    let text = path.is_file().then(|| fs::read_to_string(path).ok()).flatten();
    let target =
        text.filter(|it| !it.trim().is_empty()).map(|it| path.with_file_name(it.trim_end()));
    target.filter(|it| it.is_dir()).unwrap_or_else(|| path.to_owned())
}

/// The file that holds the grammar, and its text.
pub(crate) fn read(path: &Path) -> io::Result<(PathBuf, String)> {
    let text = fs::read_to_string(path)?;
    let target = text.trim_end();
    if target.ends_with(".pest") && !target.contains(['\n', '=']) && !target.starts_with("//") {
        let target = path.with_file_name(target);
        return fs::read_to_string(&target).map(|text| (target, text));
    }
    Ok((path.to_owned(), text))
}
