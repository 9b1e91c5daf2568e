//! Some lines of a log, chosen by number or by a search, and the command that other reports name for them.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use cilog_core::OutputLine;

use crate::untrusted::inert;
use crate::wording::{counted, cut, start_within};

/// The source of output that was read as it passed, and that no command can show again.
pub const UNSTORED: &str = "(output)";
/// Under a cap, a line among others gets this many bytes. A line that is asked for alone gets half of the cap.
const LINE_BYTES: usize = 500;

/// Gives where in a line its first match begins.
type Search = Box<dyn Fn(&str) -> Option<usize> + Send>;

/// Takes the lines of any number of logs, and gives the chosen ones as text, numbered as a [`Context`](crate::Context) does.
///
/// ```
/// let (sender, lines) = std::sync::mpsc::channel();
/// let mut summarizer = cilog_core::Registry::new().summarizer().on_line(move |_, line| _ = sender.send(line));
/// summarizer.push(b"heating\nburnt\ncooling\n");
/// _ = summarizer.finish();
///
/// let mut show = cilog_report::Show::default().only_log("oven.log").matching(|line| line.find("burn"), 0);
/// assert_eq!(show.add("oven.log", lines.iter()), "> 2| burnt\n");
/// ```
pub struct Show {
    lines: RangeInclusive<usize>,
    marked_line: Option<usize>,
    search: Option<Search>,
    context_lines: usize,
    only_log: Option<String>,
    cap: Option<Cap>,
    log: Place,
    has_shown_line: bool,
    last_line: usize,
}

/// How far one log has been read.
#[derive(Default)]
struct Place {
    source: Option<String>,
    last_shown: Option<usize>,
    /// The lines that would stand above a match, and how many are still to stand below the last one.
    above: VecDeque<OutputLine>,
    below: usize,
}

/// Nothing is given before the end, since the last lines may have to make room for the words on how to go on.
struct Cap {
    bytes: usize,
    options: String,
    /// Each line's text, with its log and its number.
    held: Vec<(String, String, usize)>,
    held_bytes: usize,
}

impl Default for Show {
    fn default() -> Self {
        Self {
            lines: 1..=usize::MAX,
            marked_line: None,
            search: None,
            context_lines: 0,
            only_log: None,
            cap: None,
            log: Place::default(),
            has_shown_line: false,
            last_line: 0,
        }
    }
}

impl Show {
    /// Only the lines with these numbers.
    #[must_use]
    pub fn lines(self, lines: RangeInclusive<usize>) -> Self {
        Self { lines, ..self }
    }

    /// Only this line, which is marked, and so many on either side.
    #[must_use]
    pub fn around(self, line: usize, context_lines: usize) -> Self {
        let lines = line.saturating_sub(context_lines)..=line.saturating_add(context_lines);
        Self { lines, marked_line: Some(line), ..self }
    }

    /// Only the lines in which `search` finds a match, with so many on either side. It gives where the match begins.
    #[must_use]
    pub fn matching(
        self,
        search: impl Fn(&str) -> Option<usize> + Send + 'static,
        context_lines: usize,
    ) -> Self {
        Self { search: Some(Box::new(search)), context_lines, ..self }
    }

    /// Gives at most so many bytes. The last line is then a command that goes on, and that has these further `options`.
    #[must_use]
    pub fn within(self, bytes: usize, options: &str) -> Self {
        Self {
            cap: Some(Cap { bytes, options: inert(options), held: Vec::new(), held_bytes: 0 }),
            ..self
        }
    }

    /// Leaves out the heading of this log, which the reader has asked for by name.
    #[must_use]
    pub fn only_log(self, source: &str) -> Self {
        Self { only_log: Some(source.to_owned()), ..self }
    }

    /// Takes the next lines of a log, and gives the text that is ready.
    pub fn add(&mut self, source: &str, lines: impl IntoIterator<Item = OutputLine>) -> String {
        if self.log.source.as_deref() != Some(source) {
            self.log = Place { source: Some(source.to_owned()), ..Place::default() };
        }
        let mut text = String::new();
        for line in lines {
            self.last_line = self.last_line.max(line.number);
            if self.lines.contains(&line.number) && !self.is_full() {
                self.add_line(source, line, &mut text);
            }
        }
        text
    }

    /// Whether the cap is reached, so that the rest need not be read.
    pub fn is_full(&self) -> bool {
        self.cap.as_ref().is_some_and(|cap| cap.held_bytes > cap.bytes)
    }

    /// Why there is no line to show, if some were read and none was chosen.
    pub fn why_nothing(&self) -> Option<String> {
        if self.has_shown_line || self.last_line == 0 {
            None
        } else if self.last_line < *self.lines.start() {
            Some(format!("the last line is line {}", self.last_line))
        } else {
            Some("no line matches".to_owned())
        }
    }

    /// The rest of the text.
    pub fn finish(mut self) -> String {
        let Some(mut cap) = self.cap.take() else { return String::new() };
        let mut last_line = String::new();
        while cap.held_bytes + last_line.len() > cap.bytes
            && let Some((text, source, number)) = cap.held.pop()
        {
            cap.held_bytes -= text.len();
            let command = show_command(&source, number..=*self.lines.end()).unwrap_or_default();
            let others =
                if self.has_heading(&source) { "; any later log is left out too" } else { "" };
            last_line = format!("[… go on with: {command}{}{others}]\n", cap.options);
        }
        let text: String = cap.held.into_iter().map(|(text, ..)| text).collect();
        cut(&(text + &last_line), cap.bytes)
    }

    fn has_heading(&self, source: &str) -> bool {
        self.only_log.as_deref() != Some(source)
    }

    fn add_line(&mut self, source: &str, line: OutputLine, text: &mut String) {
        let Some(search) = &self.search else {
            return self.write(
                source,
                &line,
                self.marked_line.filter(|marked| *marked == line.number).map(|_| 0),
                text,
            );
        };
        if let Some(start) = search(&line.text) {
            for above in std::mem::take(&mut self.log.above) {
                self.write(source, &above, None, text);
            }
            self.write(source, &line, Some(start), text);
            self.log.below = self.context_lines;
        } else if self.log.below > 0 {
            self.log.below -= 1;
            self.write(source, &line, None, text);
        } else {
            self.log.above.push_back(line);
            if self.log.above.len() > self.context_lines {
                self.log.above.pop_front();
            }
        }
    }

    /// A line that has a `match_start` is marked.
    fn write(
        &mut self,
        source: &str,
        line: &OutputLine,
        match_start: Option<usize>,
        text: &mut String,
    ) {
        let mut piece = match self.log.last_shown.replace(line.number) {
            None if self.has_heading(source) => format!("==> {} <==\n", inert(source)),
            Some(last) if line.number > last + 1 => format!("{}\n", gap(line.number - last - 1)),
            _ => String::new(),
        };
        let shown = match &self.cap {
            Some(cap) if self.lines.start() == self.lines.end() => {
                near(&line.text, match_start, cap.bytes / 2)
            }
            Some(cap) => near(&line.text, match_start, LINE_BYTES.min(cap.bytes / 2)),
            None => inert(&line.text),
        };
        piece.extend([numbered(line.number, &shown, match_start.is_some()).trim_end(), "\n"]);
        self.has_shown_line = true;
        match &mut self.cap {
            Some(cap) => {
                cap.held_bytes += piece.len();
                cap.held.push((piece, source.to_owned(), line.number));
            }
            None => text.push_str(&piece),
        }
    }
}

impl fmt::Debug for Show {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Show").field("lines", &self.lines).finish_non_exhaustive()
    }
}

/// So many bytes of a line, with its match among them.
fn near(line: &str, match_start: Option<usize>, bytes: usize) -> String {
    let skipped = match match_start {
        Some(start) if line.len() > bytes => {
            start_within(line, start.saturating_sub(bytes / 3)).len()
        }
        _ => 0,
    };
    let shown = inert(&line[skipped..]);
    let [before, after] =
        [skipped > 0, shown.len() > bytes].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{before}{}{after}", start_within(&shown, bytes))
}

pub(crate) fn numbered(number: usize, text: &str, is_marked: bool) -> String {
    format!("{} {number}| {text}", if is_marked { '>' } else { ' ' })
}

pub(crate) fn gap(lines: usize) -> String {
    format!("[… {}]", counted(lines, "line"))
}

/// One word of a POSIX shell, whatever it holds.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(&inert(word)).unwrap_or_default().into_owned()
}

/// `cilog show job.log --lines 10-20`
pub(crate) fn show_command(source: &str, lines: RangeInclusive<usize>) -> Option<String> {
    let folder = if source.starts_with('-') && source != "-" { "./" } else { "" };
    let end = if *lines.end() == usize::MAX { String::new() } else { lines.end().to_string() };
    (source != UNSTORED)
        .then(|| format!("cilog show {folder}{} --lines {}-{end}", quoted(source), lines.start()))
}
