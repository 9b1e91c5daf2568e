//! Stores logs in a folder, and knows which are there. `docs/fetching.md` states the folder's format.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use cilog_core::Timestamp;
use cilog_input::fetched::{self, BOOKKEEPING};

use crate::error::{Error, Kind, Result};
use crate::services::{History, RemoteJob, Run, Service, Tries, Wanted};

const DOWNLOADS_AT_ONCE: usize = 6;
/// How often a download is begun that keeps breaking off.
const TRIES: usize = 3;
/// Of one name in a path. File systems allow 255.
const NAME_BYTES: usize = 100;

/// What a fetch has done.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Stored {
    /// The runs that were looked at.
    pub runs: usize,
    /// The jobs that were stored now.
    pub new: usize,
    /// Those among them whose logs have expired. They are stored with the service's word alone.
    pub expired: usize,
    /// The jobs that have not ended, and are left for a later fetch.
    pub running: usize,
    /// Each job that could not be stored, by its link.
    pub errors: Vec<(String, Error)>,
}

struct Store<'s> {
    folder: &'s Path,
    /// In lower case.
    job_name: Option<String>,
    stored: Mutex<Stored>,
    progress: &'s (dyn Fn(&Stored) + Sync),
}

pub(crate) fn store(
    service: &dyn Service,
    folder: &Path,
    since: Option<Timestamp>,
    job_name: Option<&str>,
    progress: &(dyn Fn(&Stored) + Sync),
) -> Result<Stored> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    let store = Store {
        folder,
        job_name: job_name.map(str::to_lowercase),
        stored: Mutex::default(),
        progress,
    };
    match service.history().filter(|history| history.is_linked()) {
        Some(history) => store.history(history, since)?,
        None => {
            store.stored().runs = 1;
            store.side_by_side(service.jobs(None)?, |job| _ = store.job(&job, false));
        }
    }
    Ok(store.stored.into_inner().unwrap_or_else(PoisonError::into_inner))
}

impl Store<'_> {
    fn stored(&self) -> MutexGuard<'_, Stored> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn history(&self, history: &dyn History, since: Option<Timestamp>) -> Result<()> {
        let is_old = |run: &Result<Run>| {
            run.as_ref().is_ok_and(|run| run.created.is_some() && run.created < since)
        };
        let runs: Vec<Run> = history
            .runs(&Wanted::default())?
            .take_while(|run| !is_old(run))
            .collect::<Result<_>>()?;
        self.side_by_side(runs, |run| {
            self.stored().runs += 1;
            if let Err(error) = self.run(history, &run) {
                self.stored().errors.push((run.folder.join("/"), error));
            }
        });
        Ok(())
    }

    /// It stops at a refusal that every later request would get too.
    fn side_by_side<T: Send>(&self, items: Vec<T>, work: impl Fn(T) + Sync) {
        let items = Mutex::new(items.into_iter());
        let is_hopeless = || {
            self.stored()
                .errors
                .iter()
                .any(|(_, error)| matches!(error.kind, Kind::RateLimit | Kind::Refused))
        };
        let next = || {
            items.lock().unwrap_or_else(PoisonError::into_inner).next().filter(|_| !is_hopeless())
        };
        thread::scope(|scope| {
            for _ in 0..DOWNLOADS_AT_ONCE {
                scope.spawn(|| std::iter::from_fn(next).for_each(&work));
            }
        });
    }

    /// A run that is stored whole gets a mark, so that a later fetch need not even ask for its jobs.
    fn run(&self, history: &dyn History, run: &Run) -> Result<()> {
        let folder = self.folder_of(run);
        let mark = run
            .ending
            .as_ref()
            .map(|ending| folder.join(format!("{BOOKKEEPING}done-{}", safe_name(ending))));
        if mark.as_ref().is_some_and(|mark| mark.exists()) {
            return Ok(());
        }
        let mut is_whole = true;
        for job in history.jobs_of(run, Tries::All)? {
            is_whole &= self.job(&job, true);
        }
        match mark.filter(|_| is_whole) {
            Some(mark) => fs::create_dir_all(&folder)
                .and_then(|()| fs::write(&mark, ""))
                .map_err(|error| unwritable(&mark, &error)),
            None => Ok(()),
        }
    }

    /// Whether the job is stored now.
    fn job(&self, job: &RemoteJob, may_have_expired: bool) -> bool {
        let is_wanted =
            |wanted: &String| job.name().unwrap_or(&job.source).to_lowercase().contains(wanted);
        if !self.job_name.as_ref().is_none_or(is_wanted) {
            return false;
        }
        let name = job.name().map_or_else(
            || safe_name(&job.id),
            |name| format!("{}-{}", safe_name(&job.id), safe_name(name)),
        );
        let path = self.folder_of(&job.run).join(name + ".log.gz");
        if path.exists() {
            return true;
        } else if job.is_running() {
            self.stored().running += 1;
            return false;
        }
        let written = download(job, &path, may_have_expired);
        let mut stored = self.stored();
        match &written {
            Ok(has_expired) => {
                (stored.new, stored.expired) =
                    (stored.new + 1, stored.expired + usize::from(*has_expired))
            }
            Err(error) => stored.errors.push((job.source.clone(), error.clone())),
        }
        (self.progress)(&stored);
        written.is_ok()
    }

    fn folder_of(&self, run: &Run) -> PathBuf {
        let names = run.folder.iter().flat_map(|names| names.split('/'));
        names.fold(self.folder.to_owned(), |folder, name| folder.join(safe_name(name)))
    }
}

/// Says whether the log has expired.
fn download(job: &RemoteJob, path: &Path, may_have_expired: bool) -> Result<bool> {
    let mut tries = 1;
    loop {
        let (mut log, has_expired) = match job.download() {
            Err(error)
                if may_have_expired && matches!(error.kind, Kind::Expired | Kind::NotFound) =>
            {
                (None, true)
            }
            other => (other?, false),
        };
        let Err(error) = write_whole(job, log.as_mut().map(|log| log as &mut dyn Read), path)
        else {
            return Ok(has_expired);
        };
        match error.downcast::<Error>() {
            Ok(_) if tries < TRIES => tries += 1,
            Ok(of_download) => return Err(of_download),
            Err(of_disk) => return Err(unwritable(path, &of_disk)),
        }
    }
}

/// The file gets its name only once it is whole and on the disk.
fn write_whole(job: &RemoteJob, log: Option<&mut dyn Read>, path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut part = tempfile::Builder::new();
    let part = part.prefix(BOOKKEEPING).make_in(folder, |path| File::create_new(path))?;
    fetched::write(&job.said.clone().unwrap_or_default(), log, BufWriter::new(part.as_file()))?;
    part.as_file().sync_all()?;
    part.persist(path)?;
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::other(format!("cannot write {}: {error}", path.display()))
}

/// A name that every file system takes, that leads nowhere else, and that no shell reads anything into.
fn safe_name(name: &str) -> String {
    let is_safe =
        |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.' | '-');
    let words: Vec<&str> =
        name.split(|letter| !is_safe(letter)).filter(|word| !word.is_empty()).collect();
    let mut safe = words.join("_");
    safe.truncate(NAME_BYTES);
    let safe = safe.trim_matches(['.', '-']);
    // Windows takes `nul` and `com1.log` for devices.
    let stem = safe
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*stem.to_lowercase());
    if safe.is_empty() || is_device { format!("_{safe}") } else { safe.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_harmless_part_of_a_path() {
        let cases = [
            ("test (linux, 3.12)", "test_linux_3.12"),
            ("../../etc", "_.._etc"),
            ("..", "_"),
            ("-rf $(x)", "rf_x"),
            ("NUL.txt", "_NUL.txt"),
            ("测试", "_"),
        ];
        for (name, safe) in cases {
            assert_eq!(safe_name(name), safe);
        }
        assert_eq!(safe_name(&"a".repeat(999)).len(), NAME_BYTES);
    }
}
