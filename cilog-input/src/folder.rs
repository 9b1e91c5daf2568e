//! Finds the files to read, in a fixed order.

use std::fmt;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use cilog_core::{JobFiles, JobNames, Registry, ServiceJob};
use walkdir::WalkDir;

use crate::members::{Files, Members};

/// A log, an archive or a folder. Any path converts to one.
pub struct Input {
    pub(crate) source: String,
    pub(crate) content: Content,
    /// Whether the user named it. A file that was only found in a folder may be skipped.
    pub(crate) is_named: bool,
    pub(crate) names: Option<JobNames>,
    pub(crate) service_job: Option<Box<ServiceJob>>,
}

/// What a request for a log gives. `None` is a job that has no log, such as one that was skipped.
pub type Download = io::Result<Option<Box<dyn Read + Send>>>;

pub(crate) enum Content {
    Stream(Box<dyn Read + Send>),
    Download(Box<dyn FnOnce() -> Download + Send>),
    File(PathBuf),
    /// The files of a job's steps.
    Parts(Files),
    Skipped(&'static str),
    Unreadable(io::Error),
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Self {
        let path = path.as_ref();
        Self { is_named: true, ..Self::found(path, Content::File(path.to_owned())) }
    }
}

impl Input {
    /// A log or an archive that comes from a pipe, a download or memory. Results name it as `source`.
    pub fn stream(source: &str, bytes: impl Read + Send + 'static) -> Self {
        Self { content: Content::Stream(Box::new(bytes)), ..Self::from(source) }
    }

    /// A log that `start` asks for when its turn comes. Several are downloaded side by side.
    pub fn download(source: &str, start: impl FnOnce() -> Download + Send + 'static) -> Self {
        Self { content: Content::Download(Box::new(start)), ..Self::from(source) }
    }

    /// Says what the job's service knows of it. That wins over what is inferred from the log.
    #[must_use]
    pub fn with_service_job(self, job: ServiceJob) -> Self {
        Self { service_job: Some(Box::new(job)), ..self }
    }

    fn found(path: &Path, content: Content) -> Self {
        Self {
            source: path.display().to_string(),
            content,
            is_named: false,
            names: None,
            service_job: None,
        }
    }

    /// The bytes of its files; 0 for anything else.
    pub(crate) fn size(&self) -> u64 {
        match &self.content {
            Content::File(path) => path.metadata().map_or(0, |about| about.len()),
            Content::Parts(files) => files.size(),
            _ => 0,
        }
    }

    pub(crate) fn is_folder(&self) -> bool {
        matches!(&self.content, Content::File(path) if path.is_dir())
    }

    /// Those of its parts that can each be read without the others.
    pub(crate) fn parts(self, registry: &Registry) -> Vec<Self> {
        match &self.content {
            Content::File(path) if path.is_dir() => in_folder(path, registry),
            _ => vec![self],
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.source).finish()
    }
}

/// In the order of their paths. A run's jobs stand where its folder does, in their own order.
fn in_folder(folder: &Path, registry: &Registry) -> Vec<Input> {
    let (mut files, mut inputs) = walk(folder);
    let name = |path: &PathBuf| {
        path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    };
    let names: Vec<_> = files.0.iter().map(name).collect();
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

/// The regular files below a folder, and what else is there.
fn walk(folder: &Path) -> (Files, Vec<(PathBuf, Input)>) {
    let (mut files, mut others) = (Vec::new(), Vec::new());
    let mut other =
        |path: &Path, content| others.push((path.to_owned(), Input::found(path, content)));
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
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
