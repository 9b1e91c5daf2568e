//! `cilog run`: runs a command, passes its output through, and then tells what happened.
//!
//! The command does not depend on the summary. That is made on a thread of its own, and if it fails the output still passes.

mod capture;
mod child;
mod ci;
#[cfg(unix)]
mod signals;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{env, thread};

use cilog_core::{Registry, Summary};
use cilog_input::{Event, Input, Message, Reader, TestsOrJob};
use cilog_report::{Annotations, Digest, Junit, UNSTORED};

use self::capture::Capture;
use self::ci::CiJob;
use crate::args::Wrapped;
use crate::console::Console;

/// What the summarizing thread leaves.
#[derive(Default)]
struct Findings {
    jobs: Vec<Summary>,
    notes: Vec<String>,
}

pub(crate) fn run(
    wrapped: &Wrapped,
    reader: Reader<'_>,
    registry: &Registry,
    console: &mut Console<'_>,
) {
    let ci_job = CiJob::of_environment();
    let words: Vec<_> = wrapped.command.iter().map(|word| word.to_string_lossy()).collect();
    let name =
        wrapped.name.clone().or(ci_job.service.name.clone()).unwrap_or_else(|| words.join(" "));
    let mut reader = reader.job_name(name.as_str());
    if let Some(folder) = &ci_job.workspace {
        reader =
            reader.checkout(folder, ci_job.service.facts.get("repository").map(String::as_str));
    }

    let (capture, chunks) = Capture::new();
    let exit_code = Arc::new(OnceLock::new());
    let input = Input::captured(UNSTORED, chunks, Arc::clone(&exit_code))
        .with_service_job(ci_job.service.clone());
    let (times, findings) = thread::scope(|scope| {
        let summarizing = scope
            .spawn(|| summarize(reader, input, wrapped.junit.as_deref(), &registry.mask(&name)));
        let code = child::run(&wrapped.command, &capture);
        exit_code.get_or_init(|| code.into());
        // Only Windows has codes beyond 255.
        console.status_of_command = Some(u8::try_from(code).unwrap_or(u8::MAX));
        (capture.end(), summarizing.join())
    });
    let Ok(Findings { mut jobs, notes }) = findings else {
        return console.note("the summary has failed; the exit status is still the command's");
    };
    if let [job] = &mut jobs[..] {
        times.apply(job);
    }
    if !times.ends_in_line_end {
        console.tell_styled("\n");
    }
    for note in notes {
        console.note(note);
    }
    report(&jobs, wrapped, ci_job.service.system == "gha", console);
}

fn summarize(reader: Reader<'_>, input: Input, junit_path: Option<&Path>, suite: &str) -> Findings {
    let mut findings = Findings::default();
    let start = |path: &Path| Junit::start(BufWriter::new(create(path)?));
    let mut junit = junit_path.map(start).transpose();
    let mut take = |event: Event<TestsOrJob>| {
        let written = match (&event, &mut junit) {
            (Event::Item(TestsOrJob::Tests(batch)), Ok(Some(junit))) => {
                junit.add(suite, &batch.results)
            }
            (Event::Item(TestsOrJob::Job(job)), Ok(Some(junit))) => {
                junit.end_job(suite, (**job).clone())
            }
            _ => Ok(()),
        };
        if let Err(error) = written {
            junit = Err(error);
        }
        match event {
            Event::Item(TestsOrJob::Job(job)) => findings.jobs.push(*job),
            Event::Item(TestsOrJob::Tests(_)) => {}
            Event::Note(Message { text, .. }) | Event::Error(Message { text, .. }) => {
                findings.notes.push(text)
            }
        }
        Ok(())
    };
    // These fail only if `take` does.
    _ = match junit_path {
        Some(_) => reader.tests_and_jobs([input], take),
        None => {
            reader.summarize([input], |event| take(event.map(|job| TestsOrJob::Job(Box::new(job)))))
        }
    };
    if let Some(path) = junit_path
        && let Err(error) = junit.and_then(|junit| junit.map_or(Ok(()), Junit::finish))
    {
        findings.notes.push(unwritten(path, &error));
    }
    findings
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create(path)
}

fn unwritten(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

fn report(jobs: &[Summary], wrapped: &Wrapped, is_on_github: bool, console: &mut Console<'_>) {
    let digest = Digest::from_iter(jobs.iter().cloned());
    console.tell_styled(&format!("\n{}", digest.text(console.width())));
    if let Some(path) = &wrapped.json {
        let lines: String =
            jobs.iter().map(|job| serde_json::to_string(job).unwrap_or_default() + "\n").collect();
        if let Err(error) = create(path).and_then(|mut file| file.write_all(lines.as_bytes())) {
            console.note(unwritten(path, &error));
        }
    }
    if !is_on_github {
        return;
    }
    // The runner reads its commands on either stream, and standard output is the command's alone.
    let mut annotations = Annotations::default();
    for job in jobs {
        console.tell_styled(&annotations.add(job.clone()));
    }
    if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") {
        let file = OpenOptions::new().append(true).create(true).open(&path);
        if let Err(error) = file.and_then(|mut file| writeln!(file, "{}", digest.markdown())) {
            console.note(unwritten(Path::new(&path), &error));
        }
    }
}
