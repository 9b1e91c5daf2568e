//! Tries a format's meanings: what took effect on each line, and the summary that results.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use cilog_core::engine::{MeaningWatcher, Told};
use cilog_core::{AnyFormat, Registry, Summarizer};
use cilog_report::{Digest, escaped};

use super::report::counted;

/// For each group that `--top` asks for, so many rows are shown from the log's start, and as many from its end.
const ROWS_A_GROUP: usize = 5;
const WIDTH: usize = 100;

pub(super) struct MeaningTrial {
    summarizer: Summarizer,
    rows: Arc<Mutex<Rows>>,
    digest: Digest,
    notes: Vec<String>,
}

/// A line and its meanings, or a run of lines that are only output.
struct Row {
    first_line: usize,
    last_line: usize,
    /// The captures of the whole record, such as its time.
    captures: String,
    meanings: Vec<String>,
    is_only_output: bool,
}

struct Rows {
    most: usize,
    first: Vec<Row>,
    left_out: usize,
    last: VecDeque<Row>,
    current: Option<Row>,
}

impl MeaningTrial {
    pub(super) fn new(format: &AnyFormat, source: &str, registry: &Registry, top: usize) -> Self {
        let most = top.saturating_mul(ROWS_A_GROUP);
        let rows =
            Rows { most, first: Vec::new(), left_out: 0, last: VecDeque::new(), current: None };
        let rows = Arc::new(Mutex::new(rows));
        let shared = Arc::clone(&rows);
        let watcher = move |told| shared.lock().unwrap_or_else(PoisonError::into_inner).add(told);
        let summarizer = registry.summarizer_for(format).with_source(source);
        let summarizer = summarizer.with_meaning_watcher(MeaningWatcher(Arc::new(watcher)));
        Self { summarizer, rows, digest: Digest::default(), notes: Vec::new() }
    }

    pub(super) fn push(&mut self, chunk: &[u8]) {
        self.summarizer.push(chunk);
        add_jobs(self.summarizer.take_ended(), &mut self.digest, &mut self.notes);
    }

    pub(super) fn finish(mut self) -> String {
        add_jobs(self.summarizer.finish(), &mut self.digest, &mut self.notes);
        let mut rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        rows.end_row();
        let mut text = "\nMeanings\n".to_owned();
        text.extend(rows.first.iter().map(Row::text));
        if rows.left_out > 0 {
            text += &format!(
                "{:>9}  {} more; a larger `--top` shows them\n",
                "…",
                counted(rows.left_out, "row")
            );
        }
        text.extend(rows.last.iter().map(Row::text));
        if !self.notes.is_empty() {
            text += &format!("\nDid not convert\n{}\n", self.notes.join("\n"));
        }
        format!("{text}\nSummary\n{}", anstream::adapter::strip_str(&self.digest.text(WIDTH)))
    }
}

fn add_jobs(jobs: Vec<cilog_core::Summary>, digest: &mut Digest, notes: &mut Vec<String>) {
    for job in jobs {
        for (place, message) in job.unconverted() {
            let start = format!("  {}: ", escaped(place));
            if !notes.iter().any(|note| note.starts_with(&start)) {
                notes.push(format!("{start}{}", escaped(message)));
            }
        }
        digest.add(job);
    }
}

impl Rows {
    fn add(&mut self, Told { line, meaning, values }: Told) {
        if self.current.as_ref().is_some_and(|row| row.first_line != line) {
            self.end_row();
        }
        let row = self.current.get_or_insert_with(|| Row {
            first_line: line,
            last_line: line,
            captures: String::new(),
            meanings: Vec::new(),
            is_only_output: true,
        });
        let mut shown = Vec::new();
        for (name, value, has_converted) in values {
            let verdict = if has_converted { "" } else { " DOES NOT CONVERT" };
            shown.push(format!("{name} `{}`{verdict}", escaped(&value)));
            row.is_only_output &= has_converted;
        }
        match (meaning, shown.join(", ")) {
            ("", captures) => row.captures = captures,
            (meaning, values) if values.is_empty() => {
                row.meanings.push(escaped(meaning).to_string())
            }
            (meaning, values) => row.meanings.push(format!("{}: {values}", escaped(meaning))),
        }
        row.is_only_output &= meaning.is_empty() || meaning.starts_with("output");
    }

    fn end_row(&mut self) {
        let Some(row) = self.current.take() else { return };
        let has_room = self.first.len() < self.most;
        let before = self.last.back_mut().or(self.first.last_mut());
        match before.filter(|before| {
            before.is_only_output && row.is_only_output && before.meanings == row.meanings
        }) {
            Some(before) => before.last_line = row.last_line,
            None if has_room => self.first.push(row),
            None => self.last.push_back(row),
        }
        if self.last.len() > self.most {
            self.last.pop_front();
            self.left_out += 1;
        }
    }
}

impl Row {
    fn text(&self) -> String {
        let mut label = self.first_line.to_string();
        let mut parts: Vec<&str> = self.meanings.iter().map(String::as_str).collect();
        if parts.is_empty() {
            parts.push("no meaning");
        }
        if self.last_line > self.first_line {
            label += &format!("-{}", self.last_line);
        } else if !self.captures.is_empty() {
            parts.push(&self.captures);
        }
        parts.iter().map(|part| format!("{:>9}  {part}\n", std::mem::take(&mut label))).collect()
    }
}
