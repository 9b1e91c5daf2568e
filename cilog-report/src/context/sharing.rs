//! Merges queues of pieces into one order, in which each queue gets its share of the bytes.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use crate::steady::steady_words;
use crate::untrusted::fitted;

pub(super) const LINE_COLUMNS: usize = 300;
const KEY_LINE_COLUMNS: usize = 1000;
/// So many lines that differ only in their numbers are worth showing.
const MOST_ALIKE: usize = 6;
const SHORT_LINE: usize = 80;

#[derive(Debug)]
pub(super) enum Piece {
    /// A line above the log's. A later one with the same place among those replaces it.
    Head {
        place: usize,
        text: String,
    },
    Line {
        number: usize,
        text: String,
        is_key: bool,
    },
}

impl Piece {
    /// Too high by up to half, for a line's number and for the mark of a gap before it.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Head { text, .. } => text.len() + 1,
            Self::Line { text, .. } => text.len() + 9,
        }
    }
}

pub(super) enum Wanted {
    Head {
        place: usize,
        text: String,
    },
    Line(usize),
    /// If it says nothing new, it waits until all else is shown.
    LineIfNew(usize),
}

pub(super) struct Queue {
    share: f64,
    wanted: VecDeque<Wanted>,
    bytes_used: usize,
}

impl Queue {
    pub(super) fn new(share: f64, wanted: impl IntoIterator<Item = Wanted>) -> Self {
        Self { share, wanted: wanted.into_iter().collect(), bytes_used: 1 }
    }

    fn part_of_share(&self) -> f64 {
        self.bytes_used as f64 / self.share
    }
}

/// Takes from whichever queue has had the least of its share, until the pieces have surely more than `bytes`.
pub(super) fn share(
    mut queues: Vec<Queue>,
    lines: &BTreeMap<usize, String>,
    key_lines: &HashSet<usize>,
    bytes: usize,
) -> Vec<Piece> {
    let repeats = queues.len();
    queues.push(Queue::new(0.0, []));
    let mut pieces = Vec::new();
    let mut shown = Shown::default();
    while queues.iter().map(|queue| queue.bytes_used).sum::<usize>() / 2
        <= bytes.saturating_add(queues.len())
    {
        let waiting = (0..queues.len()).filter(|index| !queues[*index].wanted.is_empty());
        let Some(index) = waiting.min_by(|one, other| {
            queues[*one].part_of_share().total_cmp(&queues[*other].part_of_share())
        }) else {
            break;
        };
        let piece = match queues[index].wanted.pop_front() {
            Some(Wanted::Head { place, text }) => Piece::Head { place, text },
            Some(Wanted::Line(number) | Wanted::LineIfNew(number))
                if shown.numbers.contains(&number) || !lines.contains_key(&number) =>
            {
                continue;
            }
            Some(Wanted::LineIfNew(number)) if shown.is_nothing_new(number, lines) => {
                queues[repeats].wanted.push_back(Wanted::Line(number));
                continue;
            }
            Some(Wanted::Line(number) | Wanted::LineIfNew(number)) => {
                shown.add(number, &lines[&number]);
                let is_key = key_lines.contains(&number);
                let text =
                    fitted(&lines[&number], if is_key { KEY_LINE_COLUMNS } else { LINE_COLUMNS });
                Piece::Line { number, text, is_key }
            }
            None => break,
        };
        queues[index].bytes_used += piece.bytes();
        pieces.push(piece);
    }
    pieces
}

#[derive(Default)]
struct Shown<'l> {
    numbers: HashSet<usize>,
    texts: HashSet<&'l str>,
    /// How many lines have each shape.
    shapes: HashMap<String, usize>,
}

impl<'l> Shown<'l> {
    fn add(&mut self, number: usize, text: &'l str) {
        self.numbers.insert(number);
        self.texts.insert(text.trim());
        *self.shapes.entry(shape(text)).or_default() += 1;
    }

    fn is_repeat(&self, text: &str) -> bool {
        self.texts.contains(text.trim())
            || self.shapes.get(&shape(text)).is_some_and(|count| *count >= MOST_ALIKE)
    }

    /// A blank line is new only beside a shown one. So is a short repeat between two new lines, which costs hardly more than `[… 1 line]`.
    fn is_nothing_new(&self, number: usize, lines: &BTreeMap<usize, String>) -> bool {
        let (text, neighbours) = (&lines[&number], [number - 1, number + 1]);
        let is_beside_shown = neighbours.iter().any(|neighbour| self.numbers.contains(neighbour));
        if text.is_empty() {
            return !is_beside_shown;
        }
        let is_or_will_be_shown = |neighbour: &usize| {
            self.numbers.contains(neighbour)
                || lines.get(neighbour).is_none_or(|text| text.is_empty() || !self.is_repeat(text))
        };
        let fills_a_hole = || {
            text.len() <= SHORT_LINE
                && is_beside_shown
                && neighbours.iter().all(is_or_will_be_shown)
        };
        self.is_repeat(text) && !fills_a_hole()
    }
}

/// The words of a progress meter stay the same. A line with hardly any words is its own shape.
fn shape(text: &str) -> String {
    let words = steady_words(text);
    if words.len() > 3 { words } else { text.to_owned() }
}
