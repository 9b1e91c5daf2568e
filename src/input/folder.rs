//! Finds the files to read, in a fixed order.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::run_layout::{self, Members, Planned};
use super::step_names::JobNames;

/// What can be read without any other input.
pub(crate) struct Input {
    pub(super) source: String,
    pub(super) content: Content,
    /// Whether the user named it. A file that was only found in a folder may be skipped.
    pub(super) is_named: bool,
    pub(super) names: Option<JobNames>,
}

pub(super) enum Content {
    Stdin,
    File(PathBuf),
    /// The files of a job's steps.
    Parts(Files),
    Skipped(&'static str),
    Unreadable(io::Error),
}

impl Input {
    /// The bytes of its files; 0 for anything else.
    pub(crate) fn size(&self) -> u64 {
        match &self.content {
            Content::File(path) => path.metadata().map_or(0, |about| about.len()),
            Content::Parts(files) => files.size(),
            _ => 0,
        }
    }

    fn found(path: &Path, content: Content) -> Self {
        Self { source: path.display().to_string(), content, is_named: false, names: None }
    }
}

pub(crate) fn inputs(paths: &[PathBuf]) -> impl Iterator<Item = Input> + Send {
    paths.iter().flat_map(|path| {
        let named = |content| Input { is_named: true, ..Input::found(path, content) };
        match path {
            _ if path == Path::new("-") => vec![named(Content::Stdin)],
            _ if path.is_dir() => in_folder(path),
            _ => vec![named(Content::File(path.clone()))],
        }
    })
}

fn walk(folder: &Path) -> WalkDir {
    WalkDir::new(folder).follow_links(true).sort_by_file_name()
}

fn in_folder(folder: &Path) -> Vec<Input> {
    let mut inputs = Vec::new();
    let mut entries = walk(folder).into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if let Some(jobs) = unpacked_run(entry.path()) {
                    inputs.extend(jobs);
                    entries.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_type().is_file() => {
                inputs.push(Input::found(entry.path(), Content::File(entry.path().into())))
            }
            // Opening a named pipe or a device can wait for ever.
            Ok(entry) => inputs
                .push(Input::found(entry.path(), Content::Skipped("it is not a regular file"))),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let content = error.into_io_error().map_or(
                    Content::Skipped("it links to a folder that it is in"),
                    Content::Unreadable,
                );
                inputs.push(Input::found(&path, content));
            }
        }
    }
    if inputs.is_empty() {
        inputs.push(Input::found(folder, Content::Skipped("it holds no files")));
    }
    inputs
}

/// The jobs of a folder that is a run's zip, unpacked.
fn unpacked_run(folder: &Path) -> Option<Vec<Input>> {
    // Some runs have only the folders of their jobs' steps.
    let is_run = |entry: DirEntry| {
        let file = entry.file_name().to_string_lossy();
        match (entry.depth(), file.ends_with("_Set up job.txt")) {
            (1, true) => Some(false),
            (1, false) => run_layout::is_numbered(&file).then_some(true),
            (_, is_first_step) => is_first_step.then_some(true),
        }
    };
    let near = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(2);
    if near.into_iter().flatten().filter_map(is_run).min() != Some(true) {
        return None;
    }
    let entries: Vec<DirEntry> = walk(folder).into_iter().collect::<Result<_, _>>().ok()?;
    let mut files = Files(
        entries
            .into_iter()
            .filter(|it| it.file_type().is_file())
            .map(DirEntry::into_path)
            .collect(),
    );
    let name = |path: &PathBuf| {
        path.strip_prefix(folder)
            .unwrap_or(path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    };
    let planned = run_layout::plan_runs(&files.0.iter().map(name).collect::<Vec<_>>(), &mut files)?;
    let input = |Planned { name, members, names }| {
        let content = match members[..] {
            [only] => Content::File(files.0[only].clone()),
            _ => {
                Content::Parts(Files(members.iter().map(|index| files.0[*index].clone()).collect()))
            }
        };
        Input { names, ..Input::found(&folder.join(name), content) }
    };
    Some(planned.into_iter().map(input).collect())
}

pub(super) struct Files(pub(super) Vec<PathBuf>);

impl Files {
    pub(super) fn size(&self) -> u64 {
        self.0.iter().flat_map(|path| path.metadata()).map(|about| about.len()).sum()
    }
}

impl Members for Files {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(&self.0[index])?))
    }
}
