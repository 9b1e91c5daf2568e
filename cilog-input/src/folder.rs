//! Finds the logs in a folder, in a fixed order.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use cilog_core::{JobFiles, Registry};
use walkdir::WalkDir;

use crate::input::{Content, Input};
use crate::members::{Files, Members};
use crate::roots::{OUTSIDE, Roots};

/// In the order of their paths. A run's jobs stand where its folder does, in their own order.
pub(crate) fn in_folder(folder: &Path, registry: &Registry, roots: Roots<'_>) -> Vec<Input> {
    let (mut files, mut inputs) = walk(folder, roots);
    let name = |path: &PathBuf| {
        path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    };
    let names: Vec<_> = files.0.iter().map(name).collect();
    if let Some(job) = as_one_job(folder, &mut files, &names, registry) {
        inputs.insert(0, (folder.to_owned(), job));
        return inputs.into_iter().map(|(_, input)| input).collect();
    }
    for JobFiles { path, files: indexes, names: job_names, .. } in files.plan(&names, registry) {
        let mut parts: Vec<_> = indexes.iter().map(|index| files.0[*index].clone()).collect();
        let is_job = job_names.is_some() || parts.len() != 1;
        let path = if is_job { folder.join(path) } else { parts[0].clone() };
        let content = match parts.len() {
            1 => Content::File(parts.remove(0)),
            _ => Content::Parts(Files(parts)),
        };
        let place = path.parent().filter(|_| is_job).unwrap_or(&path).to_owned();
        inputs.push((place, Input { names: job_names, ..Input::found(&path, content) }));
    }
    if inputs.is_empty() {
        return vec![Input::found(folder, Content::Skipped("it holds no files"))];
    }
    inputs.sort_by(|a, b| a.0.cmp(&b.0));
    inputs.into_iter().map(|(_, input)| input).collect()
}

/// A run can have a job as a folder of its steps' files. That job's source is the folder, so the folder alone must give it too.
fn as_one_job(
    folder: &Path,
    files: &mut Files,
    names: &[String],
    registry: &Registry,
) -> Option<Input> {
    let own_name = folder.file_name()?.to_str()?;
    if names.iter().any(|name| name.contains('/')) {
        return None;
    }
    let names: Vec<_> = names.iter().map(|name| format!("{own_name}/{name}")).collect();
    let [job] = <[JobFiles; 1]>::try_from(files.plan(&names, registry)).ok()?;
    let parts = Files(job.files.iter().map(|index| files.0[*index].clone()).collect());
    (job.path == own_name)
        .then(|| Input { names: job.names, ..Input::found(folder, Content::Parts(parts)) })
}

/// The regular files below a folder, and what else is there.
fn walk(folder: &Path, roots: Roots<'_>) -> (Files, Vec<(PathBuf, Input)>) {
    let (mut files, mut others) = (Vec::new(), Vec::new());
    let mut other =
        |path: &Path, content| others.push((path.to_owned(), Input::found(path, content)));
    let mut entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.path_is_symlink() && !roots.allow(entry.path()) => {
                other(entry.path(), Content::Skipped(OUTSIDE));
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // Opening a named pipe or a device can wait for ever.
            Ok(entry) => other(entry.path(), Content::Skipped("it is not a regular file")),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let looped = Content::Skipped("it links to a folder that it is in");
                other(&path, error.into_io_error().map_or(looped, Content::Unreadable));
            }
        }
    }
    (Files(files), others)
}
