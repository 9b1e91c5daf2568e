//! Runs a grammar that has meanings, and reads the matches of the rules that it marks.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use crate::limits::Limit;
use crate::runtime::{Cursor, Mark, Marks};
use crate::script::Script;
use crate::time::Timestamp;
use crate::units;
use cilog_meaning::{Capture, Meaning, Side};

/// Matches the start of a text. It tries only the entries that have one of the bits.
pub type Scan = &'static (dyn Fn(&mut Cursor<'_, Marks>, u64) -> bool + Sync + RefUnwindSafe);

/// A parser, compiled or loaded, and the directives of each rule that it marks.
pub struct Meanings {
    scan: Scan,
    directives: &'static [&'static [&'static str]],
    rules: OnceLock<Vec<Rule>>,
    pub(crate) script: OnceLock<Script>,
}

/// What a grammar's comments say of a rule.
#[derive(Debug, Default)]
pub(crate) struct Rule {
    /// Those of a tool. A format reads its own, with their conditions.
    pub(crate) means: Vec<Meaning>,
    /// The program that prints it, if it says. That may be an unknown one.
    pub(crate) program: Option<Option<&'static str>>,
    /// What stands between the parts of a test's id, if it says.
    pub(crate) joins: Option<&'static str>,
    /// A bit for each capture that it is.
    captures: u32,
    /// The same, for those in which its match replaces an earlier one, and for those in which it is joined to that.
    captures_last: u32,
    captures_all: u32,
}

fn bit(capture: Capture) -> u32 {
    1 << capture as u32
}

impl Rule {
    /// `cilog-grammar` has checked the directives.
    fn read(directives: &[&'static str]) -> Self {
        let mut rule = Self::default();
        for directive in directives {
            match directive.split_once(' ').unwrap_or_default() {
                ("means", words) => {
                    rule.means.extend(Meaning::read(Side::Tool, words.split(' ').collect()))
                }
                ("tool", "none") => rule.program = Some(None),
                ("tool", program) => rule.program = Some(Some(program)),
                ("joins", text) => rule.joins = Some(text),
                ("as", words) => {
                    let (name, pick) = words.split_once(' ').unwrap_or((words, ""));
                    let bit = Capture::named(name).map_or(0, bit);
                    rule.captures |= bit;
                    match pick {
                        "last" => rule.captures_last |= bit,
                        "all" => rule.captures_all |= bit,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        rule
    }
}

#[allow(missing_docs)]
impl Meanings {
    pub const fn new(directives: &'static [&'static [&'static str]], scan: Scan) -> Self {
        Self { scan, directives, rules: OnceLock::new(), script: OnceLock::new() }
    }

    /// Where the match of the start of `text` ends; else the limit that kept it from matching, if one did.
    #[inline(always)]
    pub fn scan(
        &self,
        text: &str,
        entries: u64,
        marks: &mut Marks,
    ) -> Result<usize, Option<Limit>> {
        Cursor::marking(text, marks, |cursor| (self.scan)(cursor, entries))
    }

    /// The time that a record's marks hold.
    pub fn time(&self, text: &str, marks: &Marks) -> Option<Timestamp> {
        timestamp(self.matched(text, marks).captures().text(Capture::Time)?)
    }

    #[inline]
    pub(crate) fn rules(&self) -> &[Rule] {
        self.rules.get_or_init(|| {
            self.directives.iter().map(|directives| Rule::read(directives)).collect()
        })
    }

    /// For each marked rule, what its comments say, as `cilog-grammar` has checked and worded it.
    pub(crate) fn directives(&self) -> &'static [&'static [&'static str]] {
        self.directives
    }

    /// Whether any rule has a meaning that begins with this word. It spares reading the rules of a tool that a log never needs.
    pub(crate) fn has_verb(&self, verb: &str) -> bool {
        let mut directives = self.directives.iter().copied().flatten();
        directives.any(|directive| {
            directive.strip_prefix("means ").is_some_and(|words| words.starts_with(verb))
        })
    }

    /// The whole match that [`Self::scan`] has found.
    #[inline]
    pub(crate) fn matched<'m>(&'m self, text: &'m str, marks: &'m Marks) -> Match<'m> {
        Match { rules: self.rules(), text, marks: &marks.0, is_whole: true }
    }
}

/// Thirteen digits of seconds would be past the year 9999, so they are milliseconds. Nineteen are nanoseconds.
#[inline(always)]
pub(crate) fn timestamp(text: &str) -> Option<Timestamp> {
    Timestamp::read(text)
        .or_else(|| units::unix_milliseconds(text))
        .or_else(|| units::unix_nanoseconds(text))
}

impl fmt::Debug for Meanings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Meanings").field(&self.directives).finish()
    }
}

/// The match of one marked rule, or of a whole grammar, with the marked rules inside it.
#[derive(Clone, Copy)]
pub(crate) struct Match<'m> {
    rules: &'m [Rule],
    /// All the text that was scanned.
    text: &'m str,
    /// Its own mark, unless it is the whole, and then those inside it.
    marks: &'m [Mark],
    is_whole: bool,
}

impl<'m> Match<'m> {
    fn own_mark(self) -> Option<&'m Mark> {
        self.marks.first().filter(|_| !self.is_whole)
    }

    fn rule_of(self, mark: &Mark) -> &'m Rule {
        &self.rules[mark.rule as usize]
    }

    #[inline]
    pub(crate) fn rule(self) -> Option<&'m Rule> {
        Some(self.rule_of(self.own_mark()?))
    }

    /// The index of its rule among the marked ones.
    #[inline]
    pub(crate) fn index(self) -> Option<usize> {
        Some(self.own_mark()?.rule as usize)
    }

    /// The indexes of its rule and of all rules inside it.
    #[inline]
    pub(crate) fn indexes(self) -> impl Iterator<Item = usize> {
        self.marks.iter().map(|mark| mark.rule as usize)
    }

    /// The index of each of those rules, and how many marks are inside it.
    pub(crate) fn shape(self) -> impl Iterator<Item = (u32, u32)> {
        self.marks.iter().map(|mark| (mark.rule, mark.inner))
    }

    #[inline]
    pub(crate) fn has_shape(self, shape: &[(u32, u32)]) -> bool {
        self.marks.len() == shape.len()
            && self.shape().zip(shape).all(|(own, wanted)| own == *wanted)
    }

    /// The index of the rule at this position among the [descendants](Self::descendants), and its text.
    #[inline]
    pub(crate) fn at(self, position: usize) -> (usize, &'m str) {
        let mark = &self.marks[position];
        (mark.rule as usize, &self.text[mark.start..mark.end])
    }

    /// A copy of its own text and marks, which [`Meanings::matched`] can read again. It is the only child of that match.
    pub(crate) fn to_owned(self) -> (String, Marks) {
        let start = self.span().start;
        let moved =
            |mark: &Mark| Mark { start: mark.start - start, end: mark.end - start, ..*mark };
        (self.text().to_owned(), Marks(self.marks.iter().map(moved).collect()))
    }

    #[inline]
    pub(crate) fn span(self) -> Range<usize> {
        self.own_mark().map_or(0..self.text.len(), |mark| mark.start..mark.end)
    }

    #[inline]
    pub(crate) fn text(self) -> &'m str {
        &self.text[self.span()]
    }

    #[inline]
    pub(crate) fn has_children(self) -> bool {
        self.marks.len() > usize::from(!self.is_whole)
    }

    /// The marked rules that are inside it and inside no other.
    #[inline]
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.marks[usize::from(!self.is_whole)..];
        std::iter::from_fn(move || {
            let marks = rest.split_off(..=rest.first()?.inner as usize)?;
            Some(Self { marks, is_whole: false, ..self })
        })
    }

    /// Itself and every marked rule inside it, in the order of the text.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        self.marks.iter().enumerate().map(move |(index, mark)| Self {
            marks: &self.marks[index..=index + mark.inner as usize],
            is_whole: false,
            ..self
        })
    }

    /// Its own meanings and those of all rules inside it.
    pub(crate) fn meanings(self) -> impl Iterator<Item = Meaning> {
        self.marks.iter().flat_map(move |mark| &self.rule_of(mark).means).copied()
    }

    /// Every match of a capture.
    pub(crate) fn spans(self, capture: Capture) -> impl Iterator<Item = Range<usize>> {
        let marks =
            self.marks.iter().filter(move |mark| self.rule_of(mark).captures & bit(capture) != 0);
        marks.map(|mark| mark.start..mark.end)
    }

    #[inline]
    pub(crate) fn has(self, capture: Capture) -> bool {
        self.spans(capture).next().is_some()
    }

    /// The sum of every match of a capture.
    pub(crate) fn sum(self, capture: Capture) -> Option<u64> {
        let number = |span: Range<usize>| self.text[span].trim().replace(',', "").parse().ok();
        self.spans(capture).filter_map(number).reduce(u64::saturating_add)
    }

    /// Goes through the marks once, for all captures.
    #[inline]
    pub(crate) fn captures(self) -> Captures<'m> {
        let mut captures =
            Captures { matched: self, found: 0, joined: 0, marks: [0; Capture::COUNT] };
        for (index, mark) in self.marks.iter().enumerate() {
            let rule = self.rule_of(mark);
            captures.joined |= rule.captures_all & captures.found;
            let mut counting = rule.captures & (!captures.found | rule.captures_last);
            captures.found |= counting;
            while counting != 0 {
                captures.marks[counting.trailing_zeros() as usize] = index as u32;
                counting &= counting - 1;
            }
        }
        captures
    }
}

/// For each capture, the match that counts: the first, unless a later one's rule says `last`.
pub(crate) struct Captures<'m> {
    matched: Match<'m>,
    /// A bit for each capture that has a match, and for each that has several to join.
    found: u32,
    joined: u32,
    /// The index of each one's mark.
    marks: [u32; Capture::COUNT],
}

impl<'m> Captures<'m> {
    #[inline]
    pub(crate) fn span(&self, capture: Capture) -> Option<Range<usize>> {
        if self.found & bit(capture) == 0 {
            return None;
        }
        let mark = &self.matched.marks[self.marks[capture as usize] as usize];
        Some(mark.start..mark.end)
    }

    /// For [`Match::at`].
    pub(crate) fn position(&self, capture: Capture) -> Option<usize> {
        (self.found & bit(capture) != 0).then(|| self.marks[capture as usize] as usize)
    }

    /// The index of the marked rule that is the capture here.
    #[inline]
    pub(crate) fn rule_index(&self, capture: Capture) -> usize {
        self.matched.marks[self.marks[capture as usize] as usize].rule as usize
    }

    #[inline]
    pub(crate) fn text(&self, capture: Capture) -> Option<&'m str> {
        Some(&self.matched.text[self.span(capture)?])
    }

    #[inline]
    pub(crate) fn number(&self, capture: Capture) -> Option<u64> {
        self.text(capture)?.trim().parse().ok()
    }

    /// A capture without blanks around it, and with `between` between the matches of a rule that says `all`.
    #[inline]
    pub(crate) fn joined(&self, capture: Capture, between: &str) -> Option<Cow<'m, str>> {
        if self.joined & bit(capture) == 0 {
            return Some(self.text(capture)?.trim_ascii().into());
        }
        let mut parts = Vec::new();
        for mark in self.matched.marks {
            let rule = self.matched.rule_of(mark);
            if rule.captures_last & bit(capture) != 0 {
                parts.clear();
            }
            let counts = if parts.is_empty() { rule.captures } else { rule.captures_all };
            if counts & bit(capture) != 0 {
                parts.push(self.matched.text[mark.start..mark.end].trim_ascii());
            }
        }
        Some(parts.join(between).into())
    }
}
