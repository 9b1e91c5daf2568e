//! How the files of a run, as a CI system hands them out together, make jobs.

use std::fmt;

use crate::job::JobNames;

/// This much of a file is its head.
const HEAD_BYTES: usize = 16 << 10;

/// Tells the jobs among the files of an archive or a folder. Name the type in `#[cilog(run = ..)]`.
///
/// A file that no layout takes is a log of its own.
///
/// ```
/// use cilog_core::{Format, JobNames, PlainLine, Registry, RunFiles, RunLayout};
///
/// #[derive(Format)]
/// #[cilog(name = "halves", grammar = "plain.pest", record = PlainLine, run = Halves)]
/// struct Halves;
///
/// impl RunLayout for Halves {
///     fn may_take(path: &str) -> bool {
///         path.starts_with("half-")
///     }
///
///     fn plan(files: &mut RunFiles<'_>) {
///         let all: Vec<_> = (0..files.paths().len()).collect();
///         files.job("halves", &all, JobNames::new("build", []));
///     }
/// }
///
/// let paths = ["half-1", "notes", "half-2"].map(String::from);
/// let logs = Registry::new().with::<Halves>().plan(&paths, |_, _| Vec::new());
/// assert_eq!((&logs[0].files, &logs[1].files), (&vec![0, 2], &vec![1]));
/// ```
pub trait RunLayout: 'static {
    /// Whether a file may belong to a run, by its path below the archive or folder, with `/` between its parts.
    fn may_take(path: &str) -> bool;

    /// Takes those of such files that do.
    fn plan(files: &mut RunFiles<'_>);
}

/// A [`RunLayout`] without its type.
#[derive(Debug, Clone, Copy)]
pub struct AnyRunLayout {
    pub(crate) may_take: fn(&str) -> bool,
    plan: fn(&mut RunFiles<'_>),
}

impl AnyRunLayout {
    #[doc(hidden)]
    pub const fn of<L: RunLayout>() -> Self {
        Self { may_take: L::may_take, plan: L::plan }
    }

    /// The jobs among the `free` files. Those that it takes are free no more.
    pub(crate) fn plan(
        self,
        paths: &[String],
        is_free: &mut [bool],
        head: &mut dyn FnMut(usize, usize) -> Vec<u8>,
    ) -> Vec<JobFiles> {
        let offered =
            (0..paths.len()).filter(|file| is_free[*file] && (self.may_take)(&paths[*file]));
        let indexes: Vec<_> = offered.collect();
        let paths: Vec<_> = indexes.iter().map(|index| paths[*index].as_str()).collect();
        let mut files = RunFiles { paths: &paths, indexes, is_free, head, jobs: Vec::new() };
        if !paths.is_empty() {
            (self.plan)(&mut files);
        }
        files.jobs
    }
}

/// The files that may belong to a run. Each is known by its index in [`Self::paths`].
pub struct RunFiles<'f> {
    paths: &'f [&'f str],
    /// Each one's index among all files.
    indexes: Vec<usize>,
    is_free: &'f mut [bool],
    head: &'f mut dyn FnMut(usize, usize) -> Vec<u8>,
    jobs: Vec<JobFiles>,
}

impl<'f> RunFiles<'f> {
    /// Their paths, in the order of the archive or folder. Two may be equal.
    pub fn paths(&self) -> &'f [&'f str] {
        self.paths
    }

    /// The first 16 KiB of a file, as far as they can be read.
    pub fn head(&mut self, file: usize) -> Vec<u8> {
        (self.head)(self.indexes[file], HEAD_BYTES)
    }

    /// These files, one after another, are a job's log. It is shown as `path`.
    pub fn job(&mut self, path: &str, files: &[usize], names: impl Into<Option<JobNames>>) {
        for file in files {
            self.skip(*file);
        }
        let files = files.iter().map(|file| self.indexes[*file]).collect();
        self.jobs.push(JobFiles { path: path.to_owned(), files, names: names.into() });
    }

    /// A file is not to be read, since it is no log or only repeats one.
    pub fn skip(&mut self, file: usize) {
        self.is_free[self.indexes[file]] = false;
    }
}

impl fmt::Debug for RunFiles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunFiles").field("paths", &self.paths).finish_non_exhaustive()
    }
}

/// One log among the files of an archive or a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct JobFiles {
    /// What to call it, below the archive or folder.
    pub path: String,
    /// The indexes of the files that it is made of, in order.
    pub files: Vec<usize>,
    /// For [`Summarizer::with_names`](crate::Summarizer::with_names).
    pub names: Option<JobNames>,
}
