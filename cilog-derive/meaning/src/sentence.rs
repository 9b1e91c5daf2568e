//! A format's `/// means:` line, taken apart: `step failure level 2 "{title}" if building and not retried`.

/// The name in `of recent`, which no grammar sets.
pub const RECENT: &str = "recent";
/// The condition that the job has failed so far.
pub const FAILED: &str = "failed";
/// The condition that the rule's capture `name` is the name of the current step.
pub const SAME_NAME: &str = "same_name";

/// A grammar can have this many flags, can test for this many rules, and can `read` this many.
pub const MOST_NAMES: usize = 56;

/// A meaning with all that follows its words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sentence<'t> {
    /// Those that a [`Phrase`](crate::Phrase) has.
    pub words: Vec<&'t str>,
    /// The flags of a `set` or a `clear`.
    pub flags: Vec<&'t str>,
    /// Which step it is about, if not the innermost.
    pub step: Option<Which<'t>>,
    /// What stands in quotes, if anything does.
    pub text: Option<Vec<Part<'t>>>,
    /// It holds if all terms of any one list do. Without a list it always holds.
    pub condition: Vec<Vec<Term<'t>>>,
}

/// A way to name a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which<'t> {
    /// `level 2`
    Level(u32),
    /// `of building`: the step in which that flag was set.
    Of(&'t str),
}

/// A part of a text in quotes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part<'t> {
    /// It stands for itself.
    Literal(&'t str),
    /// `{title}`: the match of that rule.
    Rule(&'t str),
}

/// A name in a condition: a flag, a rule, [`FAILED`] or [`SAME_NAME`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term<'t> {
    /// The name.
    pub name: &'t str,
    /// False after `not`.
    pub is_wanted: bool,
}

impl<'t> Sentence<'t> {
    /// The error says what is wrong, and how to write it.
    pub fn read(line: &'t str) -> Result<Self, String> {
        let mut sentence = Self::default();
        let (mut words, mut condition): (Vec<&str>, Vec<&str>);
        if let Some((before, rest)) = line.split_once('"') {
            let (text, after) =
                rest.rsplit_once('"').ok_or("the quote is never closed; add the closing `\"`")?;
            sentence.text = Some(parts_of(text)?);
            words = before.split_whitespace().collect();
            condition = after.split_whitespace().collect();
        } else {
            words = line.split_whitespace().collect();
            condition =
                words.split_off(words.iter().position(|word| *word == "if").unwrap_or(words.len()));
        }
        if !condition.is_empty() {
            let first = condition.remove(0);
            if first != "if" {
                return Err(format!(
                    "`{first}` cannot follow the text in quotes; put it before that, or begin a condition with `if`"
                ));
            }
            sentence.condition = condition_of(&condition)?;
        }
        sentence.step = take_step(&mut words)?;
        if matches!(words.first(), Some(&"set" | &"clear")) {
            let end = words.iter().position(|word| *word == "for").unwrap_or(words.len());
            sentence.flags = words.drain(1..end).collect();
        }
        sentence.words = words;
        Ok(sentence)
    }

    /// The rules that its text names.
    pub fn rules_in_text(&self) -> impl Iterator<Item = &'t str> {
        self.text.iter().flatten().filter_map(|part| match part {
            Part::Rule(name) => Some(*name),
            Part::Literal(_) => None,
        })
    }

    /// The names that its condition tests.
    pub fn names_in_condition(&self) -> impl Iterator<Item = &'t str> {
        self.condition.iter().flatten().map(|term| term.name)
    }
}

fn take_step<'t>(words: &mut Vec<&'t str>) -> Result<Option<Which<'t>>, String> {
    let step = match words[..] {
        [_, .., "level", level] => match level.parse() {
            Ok(level @ 1..) => Which::Level(level),
            _ => {
                return Err(format!(
                    "`{level}` is no level; write a number from 1, which is the outermost"
                ));
            }
        },
        [_, .., "of", flag] => Which::Of(flag),
        _ => return Ok(None),
    };
    words.truncate(words.len() - 2);
    Ok(Some(step))
}

fn parts_of(mut text: &str) -> Result<Vec<Part<'_>>, String> {
    let mut parts = Vec::new();
    while let Some((literal, rest)) = text.split_once('{') {
        let (rule, after) = rest
            .split_once('}')
            .ok_or("a `{` is never closed; write a rule's name as `{title}`")?;
        parts.extend([Part::Literal(literal), Part::Rule(rule)]);
        text = after;
    }
    parts.push(Part::Literal(text));
    parts.retain(|part| *part != Part::Literal(""));
    Ok(parts)
}

fn condition_of<'t>(words: &[&'t str]) -> Result<Vec<Vec<Term<'t>>>, String> {
    if words.iter().any(|word| word.contains(['(', ')'])) {
        return Err("a condition has no parentheses; write `not a and not b` for `not (a or b)`, or use `only if` for a part of it".to_owned());
    }
    let term = |term: &[&'t str]| match *term {
        [name] if name != "not" => Ok(Term { name, is_wanted: true }),
        ["not", name] => Ok(Term { name, is_wanted: false }),
        _ => Err(format!(
            "`if {}` is no condition; write names with `not`, `and` and `or`, as in `if building and not failed`",
            words.join(" ")
        )),
    };
    words
        .split(|word| *word == "or")
        .map(|all| all.split(|word| *word == "and").map(term).collect())
        .collect()
}
