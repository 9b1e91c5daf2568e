//! Says what to write where pest's reader cannot read a grammar.

use pest::iterators::Pairs;
use pest_meta::parser::{self, Rule as Meta};

use crate::load::{PestError, span};
use crate::{Error, Source};

/// Reads each file alone, so that a rule left open at a file's end is not blamed on the next.
pub(crate) fn syntax_errors(source: &Source, joined: PestError) -> Vec<Error> {
    let mut faults: Vec<(usize, PestError)> = source
        .files()
        .filter_map(|(start, text)| {
            Some((start, parser::parse(Meta::grammar_rules, text.trim_end()).err()?))
        })
        .collect();
    if faults.is_empty() {
        faults.push((0, joined));
    }
    let describe = |(start, error): (usize, PestError)| {
        let offset = start + span(&error).0;
        if let Some((at, message)) = habit(&source.text()[start..], offset - start) {
            return Error::at(&source.place(start + at), message);
        }
        let rest = source.text()[offset..].lines().next().unwrap_or_default();
        let at = match rest.trim() {
            "" => "at the end of the line".to_owned(),
            rest => format!("at `{}`", rest.chars().take(30).collect::<String>()),
        };
        let error = error.renamed_rules(|rule| match rule {
            // pest calls it `&`.
            Meta::sequence_operator => "`~`".to_owned(),
            other => parser::rename_meta_rule(other),
        });
        Error::at(&source.place(offset), format!("syntax error {at}: {}", error.variant.message()))
    };
    faults.into_iter().map(describe).collect()
}

/// pest's reader panics on an escape that names no character.
pub(crate) fn bad_escapes(source: &Source, pairs: Pairs<'_, Meta>) -> Vec<Error> {
    let mut errors = Vec::new();
    for text in
        pairs.flatten().filter(|it| matches!(it.as_rule(), Meta::inner_str | Meta::inner_chr))
    {
        for escape in text.as_str().replace("\\\\", "").split("\\u{").skip(1) {
            let digits = escape.split('}').next().unwrap_or_default();
            if u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).is_none() {
                let message =
                    format!("`\\u{{{digits}}}` is not a character; use a Unicode scalar value");
                errors.push(Error::at(&source.place(text.as_span().start()), message));
            }
        }
    }
    errors
}

/// The first slip or habit from another notation, up to the line at which the reader `stopped`.
fn habit(text: &str, stopped: usize) -> Option<(usize, String)> {
    let mut at = 0;
    while at <= stopped + text[stopped..].find('\n').unwrap_or(0) {
        let rest = &text[at..];
        let line = rest.lines().next()?;
        let length = match rest.chars().next()? {
            '/' if rest.starts_with("//") => Ok(line.len()),
            '/' if rest.starts_with("/*") => Ok(rest.find("*/")? + 2),
            '"' | '\'' => quoted(line),
            '[' if !text[..at].trim_end().ends_with("PEEK") => Err(class(line)),
            '\\' => Err(escape(line).err().unwrap_or_else(|| {
                "an escape stands only in quotes; write it as a string, such as `\"\\n\"`".into()
            })),
            '.' if rest.starts_with("..") => Ok(2),
            '.' => {
                Err("pest has no `.`; write `ANY` for any character, or `\".\"` for a dot".into())
            }
            '$' if !rest[1..].trim_start().starts_with('{') => {
                Err("pest has no `$`; write `EOI`".into())
            }
            other => Ok(other.len_utf8()),
        };
        match length {
            Ok(length) => at += length,
            Err(message) => return Some((at, message)),
        }
    }
    None
}

/// The length of the string or character that `line` begins with.
fn quoted(line: &str) -> Result<usize, String> {
    let (quote, mut at, mut count) = (&line[..1], 1, 0);
    while !line[at..].starts_with(quote) {
        at += match line[at..].chars().next() {
            None => {
                return Err(format!(
                    "the quote at `{}` is never closed; add the closing `{quote}`, and write `\\{quote}` for one in the text",
                    line.trim_end().chars().take(30).collect::<String>()
                ));
            }
            Some('\\') => escape(&line[at..])?,
            Some(other) => other.len_utf8(),
        };
        count += 1;
    }
    let is_in_range = || line[at + 1..].trim_start().starts_with("..");
    match quote == "'" && count != 1 && !is_in_range() {
        true => Err(format!("text takes double quotes; write `\"{}\"`", &line[1..at])),
        false => Ok(at + 1),
    }
}

/// The length of the escape that `text` begins with.
fn escape(text: &str) -> Result<usize, String> {
    let digits = |from: usize| {
        let rest = text.get(from..).unwrap_or_default();
        &rest[..rest.bytes().take_while(u8::is_ascii_hexdigit).count()]
    };
    let written: String = text.chars().take(2).collect();
    let fix = match &written[1..] {
        "0" if text.starts_with("\\033") => return Err("pest has no `\\033`; write `\\x1b`".into()),
        "\"" | "\\" | "r" | "n" | "t" | "0" | "'" => return Ok(2),
        "x" if digits(2).len() >= 2 => return Ok(4),
        "u" if text[2..].starts_with('{') => {
            let digits = digits(3);
            return match (digits.len(), text[3 + digits.len()..].starts_with('}')) {
                (2..=6, true) => Ok(digits.len() + 4),
                (1, true) => Err(format!(
                    "`\\u{{{digits}}}` needs two digits or more; write `\\u{{0{digits}}}`"
                )),
                _ => Err("`\\u{..}` takes two to six hex digits; write it as `\\u{1b}`".into()),
            };
        }
        "u" => format!("write `\\u{{{:0>2}}}`", digits(2)),
        "x" => format!("give it two hex digits, as in `\\x{:0>2}`", digits(2)),
        "e" => "write `\\x1b`".to_owned(),
        "d" => "write `ASCII_DIGIT`, outside the quotes".to_owned(),
        "w" => "write `(ASCII_ALPHANUMERIC | \"_\")`, outside the quotes".to_owned(),
        "s" => "write `(\" \" | \"\\t\")`, outside the quotes".to_owned(),
        "S" => "write `(!\" \" ~ ANY)`, outside the quotes".to_owned(),
        other => format!("write `\"{other}\"`, or `\"\\\\{other}\"` with the backslash"),
    };
    Err(format!("pest has no escape `{written}`; {fix}"))
}

/// What to write for the regex class that `line` begins with.
fn class(line: &str) -> String {
    let Some((members, _)) = line[1..].split_once(']') else {
        return "a bracket stands only in quotes; write `\"[\"`".to_owned();
    };
    let chars: Vec<_> = members.trim_start_matches('^').chars().collect();
    let (mut rest, mut alternatives) = (&chars[..], Vec::new());
    loop {
        let (alternative, length) = match rest {
            [] => break,
            ['0', '-', '9', ..] => ("ASCII_DIGIT".to_owned(), 3),
            ['\\', 'd', ..] => ("ASCII_DIGIT".to_owned(), 2),
            ['\\', 's', ..] => ("\" \" | \"\\t\"".to_owned(), 2),
            ['\\', 'w', ..] => ("ASCII_ALPHANUMERIC | \"_\"".to_owned(), 2),
            ['\\', c @ ('n' | 'r' | 't'), ..] => (format!("\"\\{c}\""), 2),
            ['\\', c, ..] => (format!("{:?}", c.to_string()), 2),
            [from, '-', to, ..] => (format!("{from:?}..{to:?}"), 3),
            [c, ..] => (format!("{:?}", c.to_string()), 1),
        };
        alternatives.push(alternative);
        rest = &rest[length..];
    }
    let choice = match alternatives.join(" | ") {
        choice if choice.contains(" | ") => format!("({choice})"),
        only => only,
    };
    let fix = if members.starts_with('^') { format!("(!{choice} ~ ANY)") } else { choice };
    format!("pest has no `[{members}]`; write `{fix}`, or put it in quotes if it is text")
}
