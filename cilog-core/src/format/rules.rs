//! What a format's grammar says about its lines, apart from their records.

use super::{AnyRunLayout, Format};
use crate::text::{Cleaning, DropRule, Layout, LineRule, Phase, lines, matches};

/// Most fields are the directives of their names. The derive and the loader both fill this in.
#[derive(Clone, Copy)]
#[allow(missing_docs, missing_debug_implementations)]
pub struct FormatRules {
    pub keeps_escapes: bool,
    pub needs_marker: bool,
    pub drop: Option<DropRule>,
    pub detect: Option<LineRule>,
    pub starts: Option<LineRule>,
    pub part: Option<LineRule>,
    pub opens: Option<LineRule>,
    /// The bytes that a match of `opens` can begin with.
    pub opening_bytes: &'static [u8],
    pub closes: Option<LineRule>,
    pub echoes: Option<LineRule>,
    pub run: Option<AnyRunLayout>,
}

impl FormatRules {
    /// Those of a grammar without directives.
    pub const NONE: Self = Self {
        keeps_escapes: false,
        needs_marker: false,
        drop: None,
        detect: None,
        starts: None,
        part: None,
        opens: None,
        opening_bytes: &[],
        closes: None,
        echoes: None,
        run: None,
    };

    /// The part of them that cuts text into records and jobs.
    pub fn layout(&self) -> Layout {
        let Self {
            keeps_escapes, drop, starts, part, opens, opening_bytes, closes, echoes, ..
        } = *self;
        let cleaning = Cleaning { keeps_escapes, drop };
        Layout { cleaning, starts, part, opens, opening_bytes, closes, echoes, skip: None }
    }
}

impl Layout {
    pub(crate) fn of<F: Format>() -> Self {
        Self { skip: F::RULES.part.is_none().then_some(skip::<F>), ..F::RULES.layout() }
    }
}

/// The test of whether a line starts a record, if records span lines. It is inlined where it is used.
#[inline(always)]
pub(crate) fn starts_of<F: Format>() -> Option<impl Fn(&str) -> bool> {
    F::RULES.starts.is_some().then_some(
        #[inline(always)]
        |line: &str| matches(F::RULES.starts, line),
    )
}

/// The rules are inlined here. Calling them through the layout on each line costs `cilog parse` a tenth.
fn skip<F: Format>(text: &str, phase: Phase) -> usize {
    let FormatRules { starts, opens, closes, echoes, .. } = F::RULES;
    let mut length = 0;
    for line in lines(text) {
        let changes_nothing = match phase {
            Phase::Head => !matches(closes, line) && !matches(echoes, line),
            // Behind a prefix, it makes no difference which line is a command.
            Phase::Running if starts.is_some() => {
                matches(starts, line) && !matches(opens, line) && !matches(closes, line)
            }
            Phase::Running => {
                !matches(opens, line) && !matches(closes, line) && !matches(echoes, line)
            }
            Phase::AfterCommand | Phase::Closed(_) => false,
        };
        if !changes_nothing {
            break;
        }
        length += line.len() + 1;
    }
    length
}
