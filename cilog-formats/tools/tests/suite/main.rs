//! The tools, against the output of the programs that they read.

mod fixtures;
mod reports;
mod runs;
mod wrappers;

use std::fs;
use std::path::{Path, PathBuf};

use cilog_core::Registry;

fn registry() -> Registry {
    cilog_tools::add_to(Registry::new())
}

/// Each `tests/FOLDER/*/*.log`, in order.
fn logs_in(folder: &str) -> Vec<PathBuf> {
    let inside = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        inside(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)).flat_map(inside);
    let mut logs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "log")).collect();
    logs.sort();
    logs
}

/// `FAMILY/NAME`
fn name_of(log: &Path) -> String {
    format!(
        "{}/{}",
        log.parent().unwrap().file_name().unwrap().display(),
        log.file_stem().unwrap().display()
    )
}
