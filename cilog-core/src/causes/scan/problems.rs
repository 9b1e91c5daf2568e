//! Tells problems, with their excerpts, and the job's last words.

use std::ops::RangeInclusive;

use super::Scan;
use crate::causes::distances;
use crate::causes::event::{Event, Occurrence, Source};
use crate::causes::excerpt::Excerpt;
use crate::causes::unwrap::Layer;
use crate::limits::EXCERPT_LINES;
use crate::model::Weight;
use crate::tools::{Finding, Role};

impl<'s> Scan<'s, '_> {
    /// A line that the CI system marks is a problem, unless a tool's already shows it.
    pub(super) fn marked_line(&mut self, index: usize) {
        let lines = &self.layers.log.window.lines;
        let (weight, source) = match lines[index].role {
            Role::Reason => (Weight::Decisive, Source::Reason),
            Role::Exit => (Weight::Echo, Source::Exit),
            _ if self.earlier.shown.iter().any(|it| it.contains(&lines[index].number)) => return,
            _ if self.earlier.notes[index].is_known => (Weight::Echo, Source::Marked),
            _ => (Weight::Likely, Source::Marked),
        };
        let more = lines[index + 1..]
            .iter()
            .take(EXCERPT_LINES - 1)
            .take_while(|it| it.role == Role::Continuation)
            .count();
        self.problem(
            Finding::new(None, weight),
            source,
            (&self.layers.log, index..=index + more),
            false,
        );
    }

    pub(super) fn problem(
        &mut self,
        finding: Finding,
        source: Source,
        (layer, lines): (&'s Layer, RangeInclusive<usize>),
        is_of_test: bool,
    ) {
        let (start, end) = (layer.index_in_log(*lines.start()), layer.index_in_log(*lines.end()));
        let (first, last) = (self.number(layer, *lines.start()), self.number(layer, *lines.end()));
        let (is_nested, weight, stream) = (
            self.earlier.notes[start].is_in_problem,
            finding.weight,
            layer.origin(*lines.start()).stream,
        );
        let open = &mut self.earlier.open;
        open.retain(|(.., end)| *end >= first);
        let is_around = |&(tool, outer, _): &(_, u64, _)| {
            tool == finding.tool && (outer == stream || outer == 0)
        };
        if is_nested && finding.tool.is_some() && open.iter().any(is_around) {
            return;
        }
        if weight < Weight::Echo {
            open.push((finding.tool, stream, last));
            self.note(layer, lines.clone(), |notes| notes.is_in_problem = true);
        } else if weight == Weight::Echo && source != Source::Exit && !is_nested {
            self.last_words(start);
            self.note(layer, lines.clone(), |notes| notes.is_noise = true);
        }
        let key = finding
            .key
            .map(|it| layer.window.index_of(it))
            .filter(|key| lines.contains(key))
            .unwrap_or(*lines.start());
        let shown =
            self.layers.log.window.lines_to_show(start..=end, layer.index_in_log(key), weight);
        let excerpt = self.excerpt(shown, (layer, key));
        let occurrence =
            Occurrence { finding, source, lines: (first, last), is_nested, is_of_test, excerpt };
        // Of a repeat, a summary has only the key line's number.
        let shown = match (self.sink)(Event::Problem(occurrence)) {
            true => excerpt.first_line.max(first)..=excerpt.last_line.min(last),
            false => excerpt.line..=excerpt.line,
        };
        self.earlier.shown.retain(|it| *it.end() >= first);
        self.earlier.shown.extend((weight != Weight::Warning).then_some(shown));
    }

    /// Tells the job's last words before the line at `end`, in the step of the line before that. They may be all that explains a failure.
    pub(in crate::causes) fn last_words(&mut self, end: usize) {
        let window = &self.layers.log.window;
        let Some(last) = end.checked_sub(1).map(|index| window.lines[index]) else { return };
        let is_in_step = |index: &usize| {
            window.lines[*index].segment == last.segment && window.lines[*index].is_the_jobs()
        };
        let before = (0..end).rev().take(distances::LAST_WORDS).take_while(is_in_step);
        let mut before = before
            .filter(|index| !self.earlier.notes[*index].is_noise)
            .map(|index| (index, self.layers.unwrapped(index)));
        if let Some((index, key)) =
            before.find(|(_, (layer, index))| !layer.window.is_blank(*index))
        {
            let excerpt = self.excerpt(window.lines_up_to(index), key);
            let said =
                if self.earlier.notes[index].is_aside { self.earlier.said } else { excerpt.line };
            (self.sink)(Event::LastWords { excerpt, until: last.number, said });
        }
    }

    fn excerpt(
        &self,
        lines: RangeInclusive<usize>,
        (layer, key): (&'s Layer, usize),
    ) -> Excerpt<'s> {
        let (window, (first, last)) = (&self.layers.log.window, lines.into_inner());
        Excerpt {
            line: self.number(layer, key),
            key_text: layer.window.line(key),
            stream: self.layers.stream_name(&layer.origin(key)),
            first_line: window.lines[first].number,
            last_line: window.lines[last].number,
            text: window.text(first..last + 1),
        }
    }
}
