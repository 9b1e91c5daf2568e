//! Tries a tool: each line of a job's output against its entries.

use std::fmt::{self, Display, Formatter};
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use cilog_core::engine::{self, Marks, TriedLine};
use cilog_core::{AnyFormat, Registry};
use cilog_grammar::{Entry, Expr, Grammar, Meanings};
use cilog_input::{Log, Sink};
use cilog_load::Parser;
use cilog_report::escaped;

use super::NOT_UTF8;
use super::groups::{Groups, Key};
use super::near_miss::{is_near, wording};
use super::report::{counted, section};
use super::shape::shape;
use super::shown::Excerpt;
use super::tally::why;

#[derive(Clone)]
pub(super) struct ToolTrial {
    grammar: &'static Grammar,
    name: &'static str,
    meanings: Arc<Meanings>,
    parser: &'static engine::Meanings,
    /// For each entry, its literals that are long enough to mean something.
    wording: Arc<[Vec<&'static str>]>,
    top: usize,
    /// It has the tool, and masks the lines that are shown.
    registry: Registry,
}

#[derive(Default)]
struct Found {
    lines: usize,
    /// For each entry, how often its clues had it tried, and how often it matched.
    tries: Vec<usize>,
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
        let wording =
            meanings.entries.iter().map(|entry| of_entry(entry).unwrap_or_default()).collect();
        let parser = Parser::meanings(grammar, &meanings);
        Self {
            grammar,
            name,
            parser,
            wording,
            top,
            registry: registry.clone().with_any_tool(cilog_load::tool(grammar, name, &meanings)),
            meanings: Arc::new(meanings),
        }
    }

    pub(super) fn run(
        &self,
        log: &mut Log<'_>,
        format: Option<&AnyFormat>,
        sink: &mut Sink<'_, String>,
    ) -> io::Result<()> {
        let found = Arc::new(Mutex::new(Found {
            tries: vec![0; self.meanings.entries.len()],
            counts: vec![0; self.meanings.entries.len()],
            ..Found::default()
        }));
        let (trial, shared) = (self.clone(), Arc::clone(&found));
        let watcher = Arc::new(move |line: TriedLine<'_>| {
            trial.read(line, &mut shared.lock().unwrap_or_else(PoisonError::into_inner));
        });
        let format = format.unwrap_or_else(|| self.registry.detect(log.head()));
        let mut summarizer =
            self.registry.summarizer_for(format).with_line_watcher((self.name, watcher));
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

    fn read(&self, TriedLine { number: line, text, entries }: TriedLine<'_>, found: &mut Found) {
        found.lines += 1;
        for (entry, tries) in self.meanings.entries.iter().zip(&mut found.tries) {
            *tries += usize::from(!entry.is_searched() || entry.bit & entries != 0);
        }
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
                .filter(|(start, attempt)| is_near(&text[*start..][..attempt.furthest], wording));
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
        let Self {
            source,
            format,
            trial,
            found: Found { lines, tries, counts, matches, near, .. },
        } = self;
        let (source, lines) = (escaped(source), counted(*lines, "line"));
        let (name, matched, nearly) = (trial.name, matches.total, near.total);
        writeln!(
            f,
            "{source} ({format}): {lines} of output read by `{name}`: {matched} matched, {nearly} nearly"
        )?;
        writeln!(f, "\nMatched    Tried  Entry")?;
        for (index, (count, tries)) in counts.iter().zip(tries).enumerate() {
            writeln!(f, "{count:>7}  {tries:>7}  {}", trial.name_of(index))?;
        }
        section(f, ("Matched", "line"), matches, trial.top)?;
        section(f, ("Nearly matched", "line"), near, trial.top)
    }
}
