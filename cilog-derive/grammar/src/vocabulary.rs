//! Says what is wrong with the words of a `/// means:` or an `/// as:`.

use std::collections::BTreeSet;

use cilog_meaning::{Capture, PHRASES, Phrase, Side};

use crate::{advice, or_list};

fn patterns(side: Side) -> impl Iterator<Item = &'static str> {
    PHRASES.iter().filter(move |phrase| phrase.side == side).map(|phrase| phrase.pattern)
}

fn noun(side: Side) -> &'static str {
    if side == Side::Format { "a format" } else { "a tool" }
}

/// The first words of a side's meanings.
pub(crate) fn verbs(side: Side) -> impl Iterator<Item = &'static str> {
    patterns(side).filter_map(|pattern| pattern.split(' ').next())
}

pub(crate) fn check_meaning(side: Side, words: &[&str]) -> Result<&'static Phrase, String> {
    if let Some(phrase) = Phrase::of(side, words) {
        return Ok(phrase);
    }
    let other = if side == Side::Format { Side::Tool } else { Side::Format };
    if Phrase::of(other, words).is_some() && !verbs(side).any(|verb| verb == words[0]) {
        return Err(format!(
            "`{}` is a meaning of {}, and this file is {}; move the rule to a file of its own",
            words.join(" "),
            noun(other),
            noun(side)
        ));
    }
    Err(follow(side, words).err().unwrap_or_default())
}

pub(crate) fn check_capture(side: Side, words: &[&str]) -> Result<(), String> {
    let (name, pick) = words.split_first().unwrap_or((&"", &[]));
    let names = Capture::names(side);
    if words == ["none"] {
        return Ok(());
    } else if !names.contains(name) {
        let advice = advice(name, names.iter().copied(), &format!("it has {}", listed(&names)));
        return Err(format!("{} has no capture `{name}`{advice}", noun(side)));
    }
    let options = Capture::named(name).map_or(&[][..], |capture| capture.options(side));
    match pick {
        [] => Ok(()),
        [option] if options.contains(option) => Ok(()),
        _ => Err(format!(
            "`{}` cannot follow a capture's name; write `{}` or nothing",
            pick.join(" "),
            options.join("`, `")
        )),
    }
}

/// Goes through the words, and keeps the patterns that allow them. The fault is at the word that leaves none.
fn follow(side: Side, words: &[&str]) -> Result<(), String> {
    let mut left: Vec<Vec<_>> =
        patterns(side).map(|pattern| pattern.split(' ').collect()).collect();
    for index in 0..=words.len() {
        if index == words.len() && left.iter().any(|pattern| pattern.len() == index) {
            break;
        }
        left.retain(|pattern| pattern.len() > index);
        let wanted = left.iter().map(|pattern| pattern[index]);
        let mut allowed: Vec<_> = wanted.flat_map(Phrase::choices).collect();
        let mut seen = BTreeSet::new();
        allowed.retain(|word| seen.insert(*word));
        let before = if index == 0 { "means:".to_owned() } else { words[..index].join(" ") };
        let Some(word) = words.get(index) else {
            let missing = if before == "read" {
                "the name of a rule".to_owned()
            } else if allowed.is_empty() {
                "a key, such as `commit`".to_owned()
            } else {
                listed(&allowed)
            };
            return Err(format!("`{before}` is not whole; add {missing}"));
        };
        let otherwise = if left.is_empty() {
            "remove it".to_owned()
        } else {
            format!("write {}", listed(&allowed))
        };
        left.retain(|pattern| Phrase::allows(pattern[index], word));
        if left.is_empty() {
            let advice = advice(&word.to_lowercase(), allowed, &otherwise);
            return Err(format!("`{word}` cannot follow `{before}`{advice}"));
        }
    }
    Ok(())
}

fn listed(words: &[&str]) -> String {
    let quoted: Vec<_> = words.iter().map(|word| format!("`{word}`")).collect();
    match quoted.split_last() {
        Some((last, others @ [_, ..])) => or_list(&[others.join(", "), last.clone()]),
        _ => quoted.concat(),
    }
}
