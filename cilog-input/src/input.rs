//! What a reader is given to read.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};

use cilog_core::{JobNames, Registry, ServiceJob};

use crate::folder::in_folder;
use crate::members::Files;
use crate::roots::{OUTSIDE, Roots};

/// A log, an archive or a folder. Any path converts to one, also that of a member, such as `run.zip/0_build.txt`.
pub struct Input {
    pub(crate) source: String,
    pub(crate) content: Content,
    /// Whether the user named it. A file that was only found in a folder may be skipped.
    pub(crate) is_named: bool,
    pub(crate) names: Option<JobNames>,
    pub(crate) service_job: Option<Box<ServiceJob>>,
    /// The source of the only member of an archive that is wanted.
    pub(crate) member: Option<String>,
}

/// What a request for a log gives. `None` is a job that has no log, such as one that was skipped.
pub type Download = io::Result<Option<Box<dyn Read + Send>>>;

pub(crate) enum Content {
    /// With a flag that breaks the reading off.
    Stream(Box<dyn Read + Send>, Option<Arc<AtomicBool>>),
    /// A running command's output, and its exit code.
    Captured(Receiver<io::Result<Vec<u8>>>, Arc<OnceLock<i64>>),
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
        Self { content: Content::Stream(Box::new(bytes), None), ..Self::from(source) }
    }

    /// The same, but once `interrupt` is set it breaks off: its results so far are given, and then an error.
    #[doc(hidden)]
    pub fn interruptible(
        source: &str,
        bytes: impl Read + Send + 'static,
        interrupt: Arc<AtomicBool>,
    ) -> Self {
        Self { content: Content::Stream(Box::new(bytes), Some(interrupt)), ..Self::from(source) }
    }

    /// What a running command prints, up to an empty chunk. It is a log whatever its bytes are, and its summary waits for the exit code.
    #[doc(hidden)]
    pub fn captured(
        source: &str,
        chunks: Receiver<io::Result<Vec<u8>>>,
        exit_code: Arc<OnceLock<i64>>,
    ) -> Self {
        Self { content: Content::Captured(chunks, exit_code), ..Self::from(source) }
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

    /// Reads only that member of this archive whose path in it is `name`.
    #[must_use]
    pub fn only_member(self, name: &str) -> Self {
        Self { member: Some(format!("{}/{name}", self.source)), ..self }
    }

    pub(crate) fn found(path: &Path, content: Content) -> Self {
        Self {
            source: path.display().to_string(),
            content,
            is_named: false,
            names: None,
            service_job: None,
            member: None,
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
    pub(crate) fn parts(self, registry: &Registry, roots: Roots<'_>) -> Vec<Self> {
        let Content::File(path) = &self.content else { return vec![self] };
        let refused = |why| vec![Self::found(path, Content::Unreadable(io::Error::other(why)))];
        if !roots.allow(path) {
            return refused(OUTSIDE);
        }
        match path.metadata() {
            Ok(about) if about.is_dir() => in_folder(path, registry, roots),
            // Opening a named pipe or a device can wait for ever.
            Ok(about) if !about.is_file() && roots.0.is_some() => {
                refused("it is not a regular file")
            }
            Ok(_) => vec![self],
            Err(_) => match path.ancestors().skip(1).find(|outer| outer.is_file()) {
                Some(archive) => {
                    vec![Self { member: Some(self.source.clone()), ..Self::from(archive) }]
                }
                None => vec![self],
            },
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.source).finish()
    }
}
