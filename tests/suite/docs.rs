//! Holds the fenced blocks of `docs/*.md`, `CONTRIBUTING.md` and each crate's README against the code.
//!
//! - Below `<!-- from: PATH -->`, a block is whole lines of that file, verbatim, or of a doctest in its
//!   `//!` comment.
//! - In a `console` block, each `$ cilog ...` or `$ cargo run -q --example ...` prints what follows it: standard
//!   error first, with a line `...` for any lines. Commands run in the project's root, or below
//!   `<!-- in: FOLDER -->` in that folder. Their arguments are split at blanks; there is no shell.
//! - A `rust`, `pest` or `console` block must have one of these checks.

use std::fs;
use std::path::PathBuf;

use crate::{manifests, support};

struct Block<'t> {
    line: usize,
    language: &'t str,
    /// The last line above it that is not empty.
    above: &'t str,
    lines: Vec<&'t str>,
}

impl Block<'_> {
    fn mark(&self, key: &str) -> Option<&str> {
        let comment = self.above.strip_prefix("<!--")?.strip_suffix("-->")?;
        Some(comment.trim().strip_prefix(key)?.strip_prefix(':')?.trim())
    }

    fn check(&self) -> Result<(), String> {
        match (self.mark("from"), self.language) {
            (Some(path), _) => self.check_quote(path),
            (None, "console") => self.check_commands(),
            (None, "rust" | "rs" | "pest") => Err("no `<!-- from: PATH -->` is above it".into()),
            (None, _) => Ok(()),
        }
    }

    fn check_quote(&self, path: &str) -> Result<(), String> {
        let file = fs::read_to_string(support::root().join(path));
        let file = file.map_err(|error| format!("{path}: {error}"))?;
        let uncommented: Vec<&str> = file
            .lines()
            .map(|line| line.strip_prefix("//! ").or(line.strip_prefix("//!")).unwrap_or(line))
            .collect();
        let is_in = |lines: &[&str]| lines.windows(self.lines.len()).any(|it| it == self.lines);
        let is_part = !self.lines.is_empty()
            && (is_in(&file.lines().collect::<Vec<_>>()) || is_in(&uncommented));
        if is_part { Ok(()) } else { Err(format!("it is no part of {path}")) }
    }

    fn check_commands(&self) -> Result<(), String> {
        if self.lines.is_empty() {
            return Err("it has no command".into());
        }
        for part in self.lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let printed = run(part[0], self.mark("in").unwrap_or("."))?;
            if !agrees(&part[1..], &printed.lines().collect::<Vec<_>>()) {
                return Err(format!("`{}` prints:\n{printed}", part[0]));
            }
        }
        Ok(())
    }
}

fn run(line: &str, folder: &str) -> Result<String, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (mut command, args) = match &words[..] {
        ["$", "cilog", args @ ..] => (support::command(), args),
        ["$", "cargo", "run", "-q", "--example", name, "--", args @ ..] => {
            (support::example_program(name), args)
        }
        _ => return Err(format!("`{line}` is no command that this test runs")),
    };
    let run = support::run(command.args(args).current_dir(support::root().join(folder)), b"");
    Ok(run.stderr + &run.stdout)
}

fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| agrees(rest, &printed[skip..])),
        ([first, shown @ ..], [line, printed @ ..]) => {
            first.trim_end() == line.trim_end() && agrees(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut above) = (Vec::new(), "");
    let mut lines = (1..).zip(page.lines());
    while let Some((line, text)) = lines.next() {
        let (indent, text) = (&text[..text.len() - text.trim_start().len()], text.trim());
        let info = text.trim_start_matches(['`', '~']);
        let fence = &text[..text.len() - info.len()];
        if fence.len() >= 3 {
            let language = info.trim().split([',', ' ']).next().unwrap_or_default();
            let body = lines.by_ref().map(|(_, it)| it).take_while(|it| it.trim() != fence);
            let lines = body.map(|it| it.strip_prefix(indent).unwrap_or(it)).collect();
            blocks.push(Block { line, language, above, lines });
        }
        if !text.is_empty() {
            above = text;
        }
    }
    blocks
}

fn faults(page: &str) -> Vec<String> {
    let fault = |block: &Block<'_>| Some(format!("{}: {}", block.line, block.check().err()?));
    blocks(page).iter().filter_map(fault).collect()
}

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(support::root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let others = ["CONTRIBUTING.md", "CHANGELOG.md"].map(|name| support::root().join(name));
    pages.chain(manifests::readmes()).chain(others).collect()
}

#[test]
fn every_block_agrees_with_the_code() {
    let mut found = Vec::new();
    for path in pages() {
        let faults = faults(&fs::read_to_string(&path).unwrap());
        found.extend(faults.iter().map(|fault| format!("{}:{fault}", path.display())));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// As GitHub makes it of a heading.
fn anchor(heading: &str) -> String {
    let kept = heading
        .trim_start_matches('#')
        .trim()
        .chars()
        .filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists()
                || !(heading.is_empty() || fs::read_to_string(target).is_ok_and(has_heading))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_wrong_or_unchecked_block_is_a_fault() {
    for page in [
        "```rust\nfn main() {}\n```",
        "- item\n  ```pest\n  a = { b }\n  ```",
        "<!-- from: Cargo.toml -->\n```toml\n[nothing]\n```",
        "<!-- from: missing.rs -->\n```rust\nfn main() {}\n```",
        "```console\n$ ls\n```",
        "```console\noutput alone\n```",
        "```console\n$ cilog formats\n```",
        "```console\n$ cilog formats\n...\nnot printed\n```",
    ] {
        assert_eq!(faults(page).len(), 1, "{page}");
    }
}

#[test]
fn dots_stand_for_any_lines() {
    assert!(agrees(&["a", "...", "d", "..."], &["a", "b", "c", "d"]));
    assert!(!agrees(&["a", "...", "c"], &["a", "b", "c", "d"]));
}
