//! What to read and how, and the thread that does it while Python stays free to run and to answer signals.

use std::io::{self, Cursor};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use cilog_core::{AnyFormat, Registry, Summarizer};
use cilog_fetch::{Fetcher, Logs, is_link, shown};
use cilog_input::{Encoding, Event, Input, Reader};
use cilog_load::Grammars;
use cilog_report::inert;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// How long Ctrl-C may go unanswered.
const PATIENCE: Duration = Duration::from_millis(50);
/// How many results may wait for Python.
const AHEAD: usize = 2;

pub(crate) fn built_in() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(cilog_formats::registry);
    &REGISTRY
}

#[derive(FromPyObject)]
enum Source {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

/// Lends a source's bytes to each reading of it.
struct Shared(Arc<Settings>, usize);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        match &self.0.sources[self.1] {
            Source::Bytes(bytes) => bytes,
            Source::Path(_) => &[],
        }
    }
}

struct Settings {
    sources: Vec<Source>,
    registry: Registry,
    format: Option<AnyFormat>,
    encoding: Option<&'static Encoding>,
    threads: Option<NonZero<usize>>,
    name: Option<String>,
    exit_code: Option<i64>,
    /// Is called with whether a message is an error, its source and its text. It may raise.
    tell: Py<PyAny>,
}

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct Reading(Arc<Settings>);

#[pymethods]
impl Reading {
    #[new]
    #[pyo3(signature = (sources, tell, grammars, format=None, encoding=None, threads=None, name=None, exit_code=None, show_secrets=false))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        py: Python<'_>,
        sources: Vec<Source>,
        tell: Py<PyAny>,
        grammars: Vec<PathBuf>,
        format: Option<&str>,
        encoding: Option<&str>,
        threads: Option<NonZero<usize>>,
        name: Option<String>,
        exit_code: Option<i64>,
        show_secrets: bool,
    ) -> PyResult<Self> {
        let grammars = py
            .detach(|| Grammars::read(grammars))
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        grammars
            .warnings()
            .try_for_each(|warning| tell.call1(py, (false, "warning", warning)).map(drop))?;
        let registry = grammars.add_to(built_in().clone()).show_secrets(show_secrets);
        let unknown =
            |what, name: &str| PyValueError::new_err(format!("no {what} is named `{name}`"));
        let format = format
            .map(|name| registry.format(name).copied().ok_or_else(|| unknown("format", name)))
            .transpose()?;
        let encoding = encoding.map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| unknown("encoding", label))
        });
        Ok(Self(Arc::new(Settings {
            sources,
            registry,
            format,
            encoding: encoding.transpose()?,
            threads,
            name,
            exit_code,
            tell,
        })))
    }
}

impl Reading {
    pub(crate) fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub(crate) fn format(&self) -> Option<AnyFormat> {
        self.0.format
    }

    pub(crate) fn summarizer(&self) -> Summarizer {
        let Settings { registry, format, name, exit_code, .. } = &*self.0;
        let summarizer =
            format.map_or_else(|| registry.summarizer(), |it| registry.summarizer_for(&it));
        summarizer.with_job_name(name.as_deref()).with_exit_code(*exit_code)
    }

    /// Does `work` on a thread of its own, which stops when the result is dropped.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(Reader<'_>, Vec<Input>, &Out<T>) -> io::Result<()> + Send + 'static,
    ) -> Work<T> {
        let ((sender, events), stop) =
            (mpsc::sync_channel(AHEAD), Arc::new(AtomicBool::new(false)));
        let (settings, stopped) = (Arc::clone(&self.0), Arc::clone(&stop));
        thread::spawn(move || {
            let input = |(index, source): (usize, &Source)| match source {
                Source::Path(path) => inputs_at(path),
                Source::Bytes(_) => {
                    vec![Input::stream("-", Cursor::new(Shared(Arc::clone(&settings), index)))]
                }
            };
            let Settings { sources, registry, format, encoding, threads, name, exit_code, .. } =
                &*settings;
            let reader =
                Reader::new(registry).format(format.as_ref()).encoding(*encoding).threads(*threads);
            let reader = reader.job_name(name.as_deref()).exit_code(*exit_code).stop_at(&stopped);
            let out = Out(sender);
            _ = work(reader, sources.iter().enumerate().flat_map(input).collect(), &out)
                .map(|()| out.0.send(None));
        });
        Work { events: Mutex::new(events), stop, settings: Arc::clone(&self.0) }
    }
}

fn inputs_at(path: &Path) -> Vec<Input> {
    let Some(link) = path.to_str().filter(|text| is_link(text)) else { return vec![path.into()] };
    match Fetcher::from_env().jobs(link, None) {
        Ok(jobs) => jobs.inputs(Logs::OfAllJobs),
        Err(error) => vec![Input::download(&shown(link), move || Err(error.into()))],
    }
}

/// Where the thread puts its results. `None` is the end.
pub(crate) struct Out<T>(SyncSender<Option<Event<T>>>);

impl<T> Out<T> {
    pub(crate) fn send(&self, item: T) -> io::Result<()> {
        self.pass(Event::Item(item))
    }

    fn pass(&self, event: Event<T>) -> io::Result<()> {
        self.0.send(Some(event)).or(Err(io::ErrorKind::BrokenPipe.into()))
    }

    /// Passes on the messages among some events, and leaves their items to `take`.
    pub(crate) fn taking<I>(
        &self,
        mut take: impl FnMut(I) -> io::Result<()>,
    ) -> impl FnMut(Event<I>) -> io::Result<()> {
        move |event| match event {
            Event::Item(item) => take(item),
            Event::Note(message) => self.pass(Event::Note(message)),
            Event::Error(message) => self.pass(Event::Error(message)),
        }
    }

    pub(crate) fn keeping<I>(
        &self,
        mut keep: impl FnMut(I),
    ) -> impl FnMut(Event<I>) -> io::Result<()> {
        self.taking(move |item| {
            keep(item);
            Ok(())
        })
    }
}

pub(crate) struct Work<T> {
    events: Mutex<Receiver<Option<Event<T>>>>,
    stop: Arc<AtomicBool>,
    settings: Arc<Settings>,
}

impl<T: Send> Work<T> {
    pub(crate) fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        loop {
            py.check_signals()?;
            let (is_error, message) = match py.detach(|| {
                self.events.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(PATIENCE)
            }) {
                Ok(None) => return Ok(None),
                Ok(Some(Event::Item(item))) => return Ok(Some(item)),
                Ok(Some(Event::Note(message))) => (false, message),
                Ok(Some(Event::Error(message))) => (true, message),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "cilog stopped before the end of its input",
                    ));
                }
            };
            let shown = |text: &str| inert(&self.settings.registry.mask(text));
            let source = if is_error { message.source } else { shown(&message.source) };
            self.settings.tell.call1(py, (is_error, source, shown(&message.text)))?;
        }
    }

    fn collect(self, py: Python<'_>) -> PyResult<Vec<T>> {
        std::iter::from_fn(|| self.next(py).transpose()).collect()
    }

    pub(crate) fn only(self, py: Python<'_>) -> PyResult<T> {
        self.collect(py)?.pop().ok_or_else(|| PyRuntimeError::new_err("cilog gave no result"))
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
