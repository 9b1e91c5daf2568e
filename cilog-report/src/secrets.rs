//! Masks what looks like a secret. It is a net, and no guarantee.

use std::borrow::Cow;

use cilog_core::{Fact, Problem, Record, Summary, Value};

const MASK: &str = "***";
/// A key's lines are this long, but for its last.
const KEY_LINE_WIDTHS: [usize; 3] = [64, 70, 76];
/// A key that is said to begin and does not end has no more lines than this.
const KEY_LINES: usize = 120;

#[derive(Record)]
#[cilog(grammar = "secrets.pest")]
struct Line<'a> {
    password: Vec<&'a str>,
    login: Vec<&'a str>,
    value: Vec<&'a str>,
    credential: Vec<&'a str>,
    credentials: Vec<&'a str>,
    token: Vec<&'a str>,
    weak_token: Vec<&'a str>,
    key: Vec<&'a str>,
}

#[derive(Record)]
#[cilog(grammar = "secrets.pest")]
enum KeyLine<'a> {
    #[cilog(rule = "key_opens")]
    Opens,
    #[cilog(rule = "key_closes")]
    Closes,
    #[cilog(rule = "key_body")]
    Body { encoded: &'a str },
}

/// A line with `***` in place of passwords in URLs, authorization headers, private keys and tokens of a well-known shape.
///
/// ```
/// assert_eq!(cilog_report::masked("cloning https://baker:rye@example.com/oven"), "cloning https://baker:***@example.com/oven");
/// ```
pub fn masked(line: &str) -> Cow<'_, str> {
    // Only a line that is made to confuse the grammar passes its limit of work.
    let Some(found) = Line::from_text(line) else { return MASK.into() };
    let Line { password, login, value, credential, credentials, token, weak_token, key } = found;
    let mut secrets =
        [password, login, value, credential, credentials, token, weak_token, key].concat();
    if let Some(KeyLine::Body { encoded }) = KeyLine::from_text(line) {
        secrets.extend(is_random(encoded).then_some(encoded));
    }
    without(line, secrets)
}

fn without<'l>(line: &'l str, mut secrets: Vec<&str>) -> Cow<'l, str> {
    secrets.sort_by_key(|it| it.as_ptr());
    let (mut shown, mut copied) = (String::new(), 0);
    for secret in secrets {
        let start = secret.as_ptr().addr() - line.as_ptr().addr();
        shown.extend(line.get(copied..start).into_iter().flat_map(|before| [before, MASK]));
        copied = copied.max(start + secret.len());
    }
    if copied == 0 { line.into() } else { (shown + &line[copied..]).into() }
}

/// Paths and names have base64's characters too, but change between capitals, small letters and digits less often.
fn is_random(text: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_uppercase(), byte.is_ascii_digit());
    let changes =
        text.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    let is_mixed = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    let is_key_line = KEY_LINE_WIDTHS.contains(&text.len()) && text.matches('/').count() <= 4;
    text.len() >= 40
        && is_mixed
        && (changes * 2 >= text.len() || is_key_line && text.contains(char::is_numeric))
}

/// Masks lines that follow each other, among which may be those of a private key.
pub(crate) fn mask_lines<'l>(lines: impl IntoIterator<Item = &'l mut String>) {
    let mut lines: Vec<_> = lines.into_iter().collect();
    let kinds: Vec<_> = lines.iter().map(|line| KeyLine::from_text(line)).collect();
    let is_body = |index: &usize| matches!(kinds[*index], Some(KeyLine::Body { .. }));
    let mut is_in_key = vec![false; lines.len()];
    for (index, kind) in kinds.iter().enumerate() {
        let (later, earlier) =
            ((index + 1..kinds.len()).take(KEY_LINES), (0..index).rev().take(KEY_LINES));
        let closes = || later.clone().position(|it| matches!(kinds[it], Some(KeyLine::Closes)));
        let body: Vec<_> = match kind {
            Some(KeyLine::Opens) => match closes() {
                Some(count) => later.take(count).collect(),
                None => later.take_while(is_body).collect(),
            },
            Some(KeyLine::Closes) => earlier
                .take_while(|it| is_body(it) && is_bare(&kinds[*it], lines[*it], lines[index]))
                .collect(),
            _ => continue,
        };
        body.into_iter().for_each(|it| is_in_key[it] = true);
    }
    for (line, is_in_key) in lines.iter_mut().zip(is_in_key) {
        match is_in_key {
            true => MASK.clone_into(line),
            false => mask(line),
        }
    }
}

/// Whether a line has no more before its last word than the key's closing line has before its dashes.
fn is_bare(kind: &Option<KeyLine<'_>>, line: &str, closing: &str) -> bool {
    let Some(KeyLine::Body { encoded }) = kind else { return false };
    closing
        .find("-----END")
        .is_some_and(|prefix| encoded.as_ptr().addr() - line.as_ptr().addr() <= prefix + 1)
}

fn mask(text: &mut String) {
    if let Cow::Owned(shown) = masked(text) {
        *text = shown;
    }
}

pub(crate) fn mask_problem(problem: &mut Problem) {
    let key_line = problem.line.wrapping_sub(problem.first_line);
    mask_lines(&mut problem.excerpt);
    if problem.excerpt.get(key_line).is_some_and(|it| it == MASK) {
        MASK.clone_into(&mut problem.text);
    }
    let Problem { text, test, file, path, stream, code, .. } = problem;
    [test, file, path, stream, code].into_iter().flatten().chain([text]).for_each(mask);
}

/// Reports cut what they show, which could split a secret, so they mask the whole job first.
pub(crate) fn mask_job(job: &mut Summary) {
    job.causes.iter_mut().chain(&mut job.problems).for_each(mask_problem);
    for step in &mut job.steps {
        mask(&mut step.name);
        if let Some(command) = &mut step.command {
            let mut lines: Vec<_> = command.lines().map(str::to_owned).collect();
            mask_lines(&mut lines);
            *command = lines.join("\n");
        }
    }
    let facts = job.facts.values_mut().flat_map(|fact| match fact {
        Fact::Text(text) => std::slice::from_mut(text),
        Fact::List(items) => items,
    });
    let tests = job.tests.iter_mut().flat_map(|it| &mut it.failures).map(|it| &mut it.id);
    let marks = job.error_mark.iter_mut().map(|it| &mut it.text);
    let names = job.job.iter_mut().chain(&mut job.failed_step).chain(&mut job.see);
    facts.chain(tests).chain(marks).chain(names).chain([&mut job.source]).for_each(mask);
}
