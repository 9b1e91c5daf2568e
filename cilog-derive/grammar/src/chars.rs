//! Sets of characters, and of the bytes that they begin with.

use std::fmt;

/// A set of characters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CharSet {
    /// Inclusive ranges of code points: sorted, and neither overlapping nor touching.
    ranges: Vec<(u32, u32)>,
}

const LAST: u32 = char::MAX as u32;

impl CharSet {
    /// Every character.
    pub fn any() -> Self {
        Self { ranges: vec![(0, LAST)] }
    }

    /// The characters of `text`.
    pub fn of(text: &str) -> Self {
        Self::from_ranges(text.chars().map(|c| (c, c)))
    }

    /// The characters of some inclusive ranges.
    pub fn from_ranges(ranges: impl IntoIterator<Item = (char, char)>) -> Self {
        Self::normalized(ranges.into_iter().map(|(from, to)| (from.into(), to.into())).collect())
    }

    fn normalized(mut loose: Vec<(u32, u32)>) -> Self {
        loose.retain(|(from, to)| from <= to);
        loose.sort_unstable();
        let mut ranges: Vec<(u32, u32)> = Vec::new();
        for (from, to) in loose {
            match ranges.last_mut() {
                Some((_, last)) if from <= *last + 1 => *last = to.max(*last),
                _ => ranges.push((from, to)),
            }
        }
        Self { ranges }
    }

    /// The inclusive ranges of code points, in order.
    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.ranges
    }

    /// The characters of either set.
    pub fn union(&self, other: &Self) -> Self {
        Self::normalized([self.ranges.as_slice(), &other.ranges].concat())
    }

    /// The characters that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        self.complement().union(other).complement()
    }

    /// The characters of both sets.
    pub fn shared(&self, other: &Self) -> Self {
        self.without(&other.complement())
    }

    /// Whether it has no character.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    fn complement(&self) -> Self {
        let mut ranges = Vec::new();
        let mut next = 0;
        for &(from, to) in self.ranges.iter().chain(&[(LAST + 1, LAST + 1)]) {
            if next < from {
                ranges.push((next, from - 1));
            }
            next = to + 1;
        }
        Self { ranges }
    }

    /// Whether `c` is in the set.
    pub fn contains(&self, c: char) -> bool {
        let index = self.ranges.partition_point(|(_, to)| *to < c.into());
        self.ranges.get(index).is_some_and(|(from, _)| *from <= c.into())
    }

    /// Whether `other` has every character of this set.
    pub fn is_within(&self, other: &Self) -> bool {
        self.without(other).ranges.is_empty()
    }

    /// Whether the sets share a character.
    pub fn meets(&self, other: &Self) -> bool {
        let mut theirs = other.ranges.iter().peekable();
        self.ranges.iter().any(|(from, to)| {
            while theirs.next_if(|(_, last)| last < from).is_some() {}
            theirs.peek().is_some_and(|(first, _)| first <= to)
        })
    }

    /// Whether the set has nothing beyond ASCII.
    pub fn is_ascii(&self) -> bool {
        self.ranges.last().is_none_or(|(_, to)| *to < 0x80)
    }

    /// Whether the set has everything beyond ASCII.
    pub fn has_all_beyond_ascii(&self) -> bool {
        self.ranges.last().is_some_and(|(from, to)| *from <= 0x80 && *to == LAST)
    }

    /// Whether a character's first byte tells if it is in the set.
    pub fn is_bytewise(&self) -> bool {
        self.is_ascii() || self.has_all_beyond_ascii()
    }

    /// The characters, in order.
    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.ranges.iter().flat_map(|&(from, to)| from..=to).filter_map(char::from_u32)
    }

    /// The ASCII characters of the set, and every other byte if it has more than those.
    pub fn bytes(&self) -> ByteSet {
        let ascii = self.chars().take_while(char::is_ascii).map(|c| c as u8);
        ascii.chain((0x80..=0xff).filter(|_| !self.is_ascii())).collect()
    }

    fn listed(&self) -> String {
        let shown = |point| format!("{:?}", char::from_u32(point).unwrap_or('\u{fffd}'));
        let ranges = self.ranges.iter().map(|&(from, to)| match from == to {
            true => shown(from),
            false => format!("{}..{}", shown(from), shown(to)),
        });
        crate::or_list(&ranges.collect::<Vec<_>>())
    }
}

/// In words that can follow "expected".
impl fmt::Display for CharSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::any() {
            f.write_str("any character")
        } else if *self == Self::from_ranges([('0', '9')]) {
            f.write_str("a digit")
        } else if self.has_all_beyond_ascii() {
            write!(f, "any character but {}", self.complement().listed())
        } else {
            f.write_str(&self.listed())
        }
    }
}

/// A set of bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ByteSet([u128; 2]);

impl ByteSet {
    /// Whether `byte` is in the set.
    pub fn contains(self, byte: u8) -> bool {
        self.0[usize::from(byte >> 7)] >> (byte & 0x7f) & 1 == 1
    }

    /// The bytes of either set.
    pub fn union(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    /// The bytes that `other` lacks.
    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    /// Whether the sets share a byte.
    pub fn meets(self, other: Self) -> bool {
        self.without(other) != self
    }

    /// The bytes that are not in the set.
    pub fn complement(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }

    /// How many bytes the set has.
    pub fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    /// The bytes, in order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=0xff).filter(move |byte| self.contains(*byte))
    }

    /// The inclusive ranges of bytes, in order.
    pub fn ranges(self) -> Vec<(u8, u8)> {
        let set = CharSet::normalized(self.iter().map(|byte| (byte.into(), byte.into())).collect());
        set.ranges.iter().map(|&(from, to)| (from as u8, to as u8)).collect()
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> Self {
        let mut set = Self::default();
        for byte in bytes {
            set.0[usize::from(byte >> 7)] |= 1 << (byte & 0x7f);
        }
        set
    }
}
