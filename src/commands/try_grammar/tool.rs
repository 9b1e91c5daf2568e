//! Tries a tool: each line of a job's output against its entries.

use std::fmt::{self, Display, Formatter};
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use cilog_core::Registry;
use cilog_core::engine::{self, AnyTool, Clue, Marks};
use cilog_grammar::{Entry, Expr, Grammar, Meanings};
use cilog_input::{Log, Sink};
use cilog_load::Parser;
use cilog_report::escaped;

use super::groups::{Groups, Key};
use super::near_miss::{is_near, wording};
use super::report::{counted, section};
use super::shape::shape;
use super::shown::Excerpt;
use super::tally::why;
use super::{Formats, NOT_UTF8};

/// A clue that every line has.
const ANY_LINE: &[(Clue, u64)] = &[(Clue::Start(&[]), !0)];

#[derive(Clone)]
pub(super) struct ToolTrial {
    grammar: &'static Grammar,
    name: &'static str,
    meanings: Arc<Meanings>,
    parser: &'static engine::Meanings,
    /// For each entry, its literals that are long enough to mean something.
    wording: Arc<[Vec<&'static str>]>,
    top: usize,
    /// It masks the lines that are shown.
    registry: Registry,
}

#[derive(Default)]
struct Found {
    lines: usize,
    /// For each entry, how often it matched.
    counts: Vec<usize>,
    matches: Groups,
    near: Groups,
    /// The last line of the latest match.
    taken: usize,
}

impl ToolTrial {
    pub(super) fn new(
        grammar: &'static Grammar,
        name: &'static str,
        meanings: Meanings,
        top: usize,
        registry: &Registry,
    ) -> Self {
        let of_entry = |entry: &Entry| entry.rule.map(|rule| wording(grammar, rule, &|_| false));
        let wording = meanings.entries.iter().map(|it| of_entry(it).unwrap_or_default()).collect();
        let parser = Parser::meanings(grammar, &meanings);
        Self {
            grammar,
            name,
            meanings: Arc::new(meanings),
            parser,
            wording,
            top,
            registry: registry.clone(),
        }
    }

    pub(super) fn run(
        &self,
        log: &mut Log<'_>,
        (registry, format): Formats<'_>,
        sink: &mut Sink<'_, String>,
    ) -> io::Result<()> {
        let found = Arc::new(Mutex::new(Found {
            counts: vec![0; self.meanings.entries.len()],
            ..Found::default()
        }));
        let (trial, shared) = (self.clone(), Arc::clone(&found));
        let read = Arc::new(move |report: &mut cilog_core::Report<'_>| {
            trial.read(report.output(), &mut shared.lock().unwrap_or_else(PoisonError::into_inner));
        });
        let watcher = AnyTool {
            name: self.name,
            is_fallback: true,
            clues: ANY_LINE,
            meanings: None,
            read: Some(read),
        };
        let registry = registry.clone().with_only_wrappers().with_any_tool(watcher);
        let format = format.unwrap_or_else(|| registry.detect(log.head()));
        let mut summarizer = registry.summarizer_for(format);
        log.read(|chunk| {
            summarizer.push(chunk);
            drop(summarizer.take_ended());
        });
        if summarizer.has_replaced_bytes() {
            sink.note(log.source(), NOT_UTF8)?;
        }
        drop(summarizer.finish());
        let found = &found.lock().unwrap_or_else(PoisonError::into_inner);
        sink.item(
            Report {
                source: &self.registry.mask(log.source()),
                format: format.name(),
                trial: self,
                found,
            }
            .to_string(),
        )
    }

    fn read(&self, (line, text): (usize, &str), found: &mut Found) {
        found.lines += 1;
        let mut marks = Marks::default();
        let Ok(end) = self.parser.scan(text, !0, &mut marks) else {
            return self.note_near_miss(line, text, found);
        };
        let matches = |entry: &Entry| self.grammar.run(&entry.expr, text).end.is_some();
        let index = self.meanings.entries.iter().position(matches).unwrap_or_default();
        found.counts[index] += 1;
        found.taken =
            found.taken.max(line + text[..end].trim_end_matches('\n').matches('\n').count());
        let (mut told, mut captures) = (Vec::new(), Vec::new());
        for mark in &marks.0 {
            for directive in &self.meanings.marked[mark.rule as usize].1 {
                told.extend(directive.strip_prefix("means "));
                let value = text[mark.start..mark.end].lines().next().unwrap_or_default().trim();
                let name = directive.strip_prefix("as ").filter(|name| !name.starts_with("key"));
                captures.extend(
                    name.map(|name| format!("{name} `{}`", escaped(&self.shown_part(value, text)))),
                );
            }
        }
        let told = if told.is_empty() { "harmless".to_owned() } else { told.join(", ") };
        let shape = format!("{}: {told}: {}", self.name_of(index), shape(text, &self.registry));
        let reason = (!captures.is_empty()).then(|| captures[..captures.len().min(6)].join(", "));
        found.matches.add_with(Key { shape, reason: None }, reason, || {
            Excerpt::around(line, text, 0, &self.registry)
        });
    }

    fn note_near_miss(&self, line: usize, text: &str, found: &mut Found) {
        let first_line = text.lines().next().unwrap_or_default();
        let entries =
            self.meanings.entries.iter().zip(self.wording.iter()).filter(|_| line > found.taken);
        let misses = entries.filter_map(|(entry, wording)| {
            let (rule, is_anywhere) = (entry.rule?, !matches!(entry.expr, Expr::Rule(_)));
            let first_words = wording.iter().filter_map(|words| first_line.find(words)).min()?;
            // Where its words stand behind other text, the entry may only lack `anywhere` or an indentation.
            let attempts =
                [0, first_words].map(|start| (start, self.grammar.run_rule(rule, &text[start..])));
            let mut near = attempts
                .into_iter()
                .filter(|(start, it)| is_near(&text[*start..][..it.furthest], wording));
            near.next().map(|(start, attempt)| match attempt.end {
                Some(_) if !is_anywhere => {
                    (start, rule, "would match from here; `/// anywhere` lets it".to_owned())
                }
                _ => (start + attempt.furthest, rule, why(&attempt)),
            })
        });
        if let Some((at, rule, why)) = misses.rev().max_by_key(|(at, ..)| *at) {
            let reason = Some(format!("{} {why}", self.grammar.cite(rule)));
            found.near.add(Key { shape: shape(text, &self.registry), reason }, || {
                Excerpt::around(line, text, at, &self.registry)
            });
        }
    }

    /// A capture is hidden if masking takes it out of its line, whose other words may be all that give it away.
    fn shown_part(&self, capture: &str, text: &str) -> String {
        let line = text.lines().find(|line| line.contains(capture)).unwrap_or(capture);
        if self.registry.mask(line).contains(capture) { capture } else { "***" }.to_owned()
    }

    fn name_of(&self, entry: usize) -> String {
        let Entry { rule, expr, .. } = &self.meanings.entries[entry];
        rule.map_or_else(|| self.grammar.describe(expr), |rule| self.grammar[rule].name.clone())
    }
}

struct Report<'r> {
    source: &'r str,
    format: &'r str,
    trial: &'r ToolTrial,
    found: &'r Found,
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { source, format, trial, found: Found { lines, counts, matches, near, .. } } =
            self;
        let (source, lines) = (escaped(source), counted(*lines, "line"));
        let (name, matched, nearly) = (trial.name, matches.total, near.total);
        writeln!(
            f,
            "{source} ({format}): {lines} of output read by `{name}`: {matched} matched, {nearly} nearly"
        )?;
        writeln!(f, "\nEntries")?;
        for (index, count) in counts.iter().enumerate() {
            writeln!(f, "{count:>7}  {}", trial.name_of(index))?;
        }
        section(f, ("Matched", "line"), matches, trial.top)?;
        section(f, ("Nearly matched", "line"), near, trial.top)
    }
}
