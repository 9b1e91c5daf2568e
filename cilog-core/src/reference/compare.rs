//! Compares the two parsers on one text, and words a difference.

use crate::runtime::{Capture, Example, Node, Observed, RecordShape, Reference};

/// How a text fared, short of a difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Both parsers end here, or both fail.
    Same(Option<usize>),
    /// They differ after a value did not convert, which pest knows nothing of.
    BadValue(Capture),
    /// It nests past the limit. pest is not run, as it has none.
    TooDeep,
}

/// Runs the record of this shape, and pest's parser for its rule, on the start of `text`.
pub fn compare(reference: &Reference, shape: &RecordShape, text: &str) -> Result<Outcome, String> {
    let ours = (shape.probe.observe)(text);
    if ours.fast != ours.noting {
        let Observed { fast, noting, .. } = ours;
        return Err(format!("the parser gives {fast:?}, but {noting:?} when it takes notes"));
    }
    if ours.too_deep {
        return Ok(Outcome::TooDeep);
    }
    let (end, theirs) = (ours.fast.as_ref().map(|it| it.end), reference.tree(shape.rule, text)?);
    let same = same_end(end, theirs.as_ref(), text).and_then(|()| {
        let Some(theirs) = theirs else { return Ok(()) };
        let mut expected = Vec::new();
        theirs.record(shape, &mut expected);
        same_captures(&ours.captures, &expected, text)
    });
    match (same, ours.first_bad_value) {
        (Err(_), Some(value)) => Ok(Outcome::BadValue(value)),
        (same, _) => same.map(|()| Outcome::Same(end)),
    }
}

impl Reference {
    fn tree(&self, rule: &str, text: &str) -> Result<Option<Node>, String> {
        (self.parse)(rule, text).ok_or_else(|| {
            format!("the format's grammar has no rule `{rule}`; include its record's grammar")
        })
    }

    /// Compares how much of an example its own rule takes.
    pub(crate) fn compare_rule(&self, example: &Example) -> Result<(), String> {
        let Example { rule, text, prefix, .. } = example;
        self.compare_end(rule, text, prefix(text))
    }

    /// Compares where cilog's match of a rule ends.
    pub(crate) fn compare_end(
        &self,
        rule: &str,
        text: &str,
        end: Option<usize>,
    ) -> Result<(), String> {
        same_end(end, self.tree(rule, text)?.as_ref(), text)
    }
}

fn same_end(ours: Option<usize>, theirs: Option<&Node>, text: &str) -> Result<(), String> {
    let theirs = theirs.map(|it| it.end);
    let verdict = |end: Option<usize>| match end {
        None => "does not match".to_owned(),
        Some(end) if end == text.len() => "matches all of it".to_owned(),
        Some(end) => format!("stops at byte {end}"),
    };
    if ours == theirs {
        return Ok(());
    }
    Err(format!("cilog {}, but pest {}", verdict(ours), verdict(theirs)))
}

fn same_captures(ours: &[Capture], theirs: &[Capture], text: &str) -> Result<(), String> {
    if ours == theirs {
        return Ok(());
    }
    let first = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let show = |captures: &[Capture]| match captures.get(first) {
        Some(&(rule, start, end)) => {
            format!("`{rule}` = {:?} at byte {start}", text.get(start..end).unwrap_or_default())
        }
        None => "nothing more".to_owned(),
    };
    Err(format!("cilog captures {}, but pest {}", show(ours), show(theirs)))
}
