//! Lays a tally out for a person.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use super::groups::Groups;
use super::tally::Tally;
use cilog_report::escaped;

const WIDTH: usize = 100;

pub(super) struct Report<'t> {
    pub(super) source: &'t str,
    pub(super) tally: &'t Tally<'t>,
    /// What is counted: a line, or a record.
    pub(super) unit: &'t str,
    /// How many groups a section shows.
    pub(super) top: usize,
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Tally { grammar, kinds, counts, failed, near, caught, .. } = self.tally;
        let (matched, fell) = (counts.values().sum::<usize>(), near.total + caught.total);
        writeln!(
            f,
            "{}: {} read as `{}`: {} matched, {fell} fell to a catch-all, {} failed",
            escaped(self.source),
            counted(matched + failed.total, self.unit),
            grammar[kinds.root].name,
            matched - fell,
            failed.total,
        )?;
        self.alternatives(f)?;
        section(f, ("Failed", self.unit), failed, self.top)?;
        section(f, ("Fell to a catch-all, but nearly matched", self.unit), near, self.top)?;
        section(f, ("Fell to a catch-all", self.unit), caught, self.top)
    }
}

impl Report<'_> {
    fn alternatives(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Tally { grammar, kinds, counts, .. } = self.tally;
        let all = kinds.with_inner(&[kinds.root]);
        let mut used: Vec<_> = all.iter().filter_map(|it| counts.get_key_value(it)).collect();
        used.sort_by_key(|(_, count)| Reverse(**count));
        writeln!(f, "\nAlternatives")?;
        for (kind, count) in used {
            let note = if kinds.is_catch_all(*kind) { " (catch-all)" } else { "" };
            writeln!(f, "{count:>7}  {}{note}", grammar[*kind].name)?;
        }
        let unused =
            all.iter().filter(|it| !counts.contains_key(it) && kinds.alternatives(**it).is_empty());
        let mut rows: Vec<String> = Vec::new();
        for name in unused.map(|kind| &grammar[*kind].name) {
            match rows.last_mut() {
                Some(row) if row.len() + name.len() < WIDTH => row.extend([" ", name]),
                Some(_) => rows.push(format!("{:>7}  {name}", "")),
                None => rows.push(format!("{:>7}  {name}", 0)),
            }
        }
        rows.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

pub(super) fn section(
    f: &mut Formatter<'_>,
    (title, unit): (&str, &str),
    groups: &Groups,
    top: usize,
) -> fmt::Result {
    if groups.total == 0 {
        return Ok(());
    }
    writeln!(f, "\n{title}: {}", counted(groups.total, unit))?;
    let ranked = groups.ranked();
    let mut left = groups.total;
    for (key, group) in ranked.iter().take(top) {
        left -= group.count;
        let label = format!("         line {}: ", group.example.line);
        writeln!(f, "{:>7}  {}", group.count, escaped(&key.shape))?;
        writeln!(f, "{label}{}", group.example.text)?;
        group.details.iter().try_for_each(|it| writeln!(f, "{:1$}{it}", "", label.len()))?;
        if let Some(reason) = &key.reason {
            let indent = label.len() + group.example.caret;
            writeln!(f, "{:indent$}^ {reason}", "")?;
        }
    }
    if groups.is_pruned {
        writeln!(f, "{left:>7}  more; the shapes were too many to keep, so counts may be low")?;
    } else if left > 0 {
        let shapes = counted(ranked.len() - top, "more shape");
        writeln!(f, "{left:>7}  in {shapes}; `--top {}` shows all", ranked.len())?;
    }
    Ok(())
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
