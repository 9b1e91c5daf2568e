//! Causes as GitHub's `::error` commands, which it shows beside the code of a pull request.

use std::collections::BTreeSet;

use cilog_core::{Problem, Summary};

use crate::model::causes::{self, Cause};
use crate::untrusted::{fitted, inert};
use crate::wording;

/// The runner keeps this many errors of a step, and this many UTF-16 units of each.
const MOST_ERRORS: usize = 10;
const MESSAGE_UNITS: usize = 4096;
const LINE_COLUMNS: usize = 300;

/// Takes jobs as they come, and gives at most ten commands for them all. Equal causes get one, and so does
/// one error that fails several tests.
///
/// ```
/// let mut summarizer = cilog_core::Registry::new().summarizer().with_exit_code(2);
/// summarizer.push(b"100% burnt\n");
/// let commands = cilog_report::Annotations::default().add(summarizer.finish().remove(0));
/// assert!(commands.starts_with("::error ") && commands.ends_with("::100%25 burnt\n"));
/// ```
#[derive(Debug, Default)]
pub struct Annotations {
    given: BTreeSet<(String, Option<String>, Option<u64>)>,
    left_out: usize,
}

impl Annotations {
    /// The commands for a job, a line each.
    pub fn add(&mut self, mut job: Summary) -> String {
        job.mask_if_stored();
        let mut commands = String::new();
        if let Some(words) = causes::lack(&job).filter(|_| job.causes.is_empty()) {
            let title = format!("{}: {}", wording::verdict(job.outcome), wording::title(&job));
            let see = job.see.iter().map(|place| format!("See: {place}"));
            if self.has_room((title.clone(), None, None)) {
                commands +=
                    &command(&[("title", Some(title))], [words.to_owned()].into_iter().chain(see));
            }
        }
        for Cause { problem: cause, tests } in causes::folded(&job) {
            if self.has_room((cause.signature.clone(), cause.file.clone(), cause.file_line)) {
                commands += &of_cause(cause, tests, &job);
            }
        }
        commands
    }

    /// How many causes were past the runner's limit.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    fn has_room(&mut self, cause: (String, Option<String>, Option<u64>)) -> bool {
        let is_full = self.given.len() == MOST_ERRORS;
        if is_full && !self.given.contains(&cause) {
            self.left_out += 1;
        }
        !is_full && self.given.insert(cause)
    }
}

/// A file that is not known to be the repository's gets no place, which would put the error on the wrong code.
fn of_cause(cause: &Problem, tests: usize, job: &Summary) -> String {
    let line = cause.file_line.filter(|line| *line > 0 && cause.path.is_some());
    let title: Vec<&str> =
        [&job.job, &cause.tool, &cause.test].into_iter().flatten().map(String::as_str).collect();
    let mut title = if title.is_empty() { causes::label(job).to_owned() } else { title.join(": ") };
    title = fitted(&title, 200);
    if tests > 1 {
        title += &format!(" and {}", wording::counted(tests - 1, "more test"));
    }
    let properties = [
        ("file", cause.path.clone()),
        ("line", line.map(|line| line.to_string())),
        ("col", line.and(cause.column).map(|column| column.to_string())),
        ("title", Some(title)),
    ];
    let mut lines = vec![cause.text.trim().to_owned()];
    if cause.excerpt.len() > 1 {
        lines.push(String::new());
        lines.extend(cause.excerpt.iter().map(|line| fitted(line, LINE_COLUMNS)));
    }
    command(&properties, lines.into_iter())
}

fn command(properties: &[(&str, Option<String>)], lines: impl Iterator<Item = String>) -> String {
    let property = |(key, value): &(&str, Option<String>)| {
        let value =
            inert(value.as_ref()?).replace('%', "%25").replace(':', "%3A").replace(',', "%2C");
        Some(format!("{key}={value}"))
    };
    let (mut message, mut units) = (String::new(), 0);
    for c in lines.map(|line| inert(&line)).collect::<Vec<_>>().join("\n").chars() {
        units += c.len_utf16();
        message.push(if units < MESSAGE_UNITS { c } else { '…' });
        if units >= MESSAGE_UNITS {
            break;
        }
    }
    let properties = properties.iter().filter_map(property).collect::<Vec<_>>().join(",");
    format!("::error {properties}::{}\n", message.replace('%', "%25").replace('\n', "%0A"))
}
