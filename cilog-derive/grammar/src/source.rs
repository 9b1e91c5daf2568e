//! Joins a grammar with the files that it includes, and maps the joined text back to them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use pest::iterators::Pair;
use pest_meta::parser::{self, Rule as Meta};

use crate::{Error, Place, link, nearest, until};

pub(crate) const COMMON_NAME: &str = "<common>";
const COMMON: &str = include_str!(concat!(env!("OUT_DIR"), "/common.pest"));

/// A grammar's files, joined to one text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Source {
    text: String,
    /// Each file's offset in `text`, and its name in messages.
    parts: Vec<(usize, String)>,
    paths: Vec<PathBuf>,
    /// The offset of each line in `text`.
    line_starts: Vec<usize>,
}

impl Source {
    /// Reads `file` and its includes from `folder`, which messages call `shown_as`.
    pub fn read(folder: &Path, shown_as: &Path, file: &str) -> Result<Self, Error> {
        Self::default().join(folder, shown_as, vec![(file.to_owned(), None)])
    }

    /// The same for a `text` that is not in a file, and that messages call `name`.
    pub fn read_inline(
        folder: &Path,
        shown_as: &Path,
        name: &str,
        text: &str,
    ) -> Result<Self, Error> {
        let mut source = Self::default();
        source.append(name.to_owned(), text);
        let place = |line| Some(Place { file: name.to_owned(), line });
        let wanted = includes(text).map(|(line, file)| (file.to_owned(), place(line))).collect();
        source.join(folder, shown_as, wanted)
    }

    /// Each of the `wanted` files comes with the place that includes it.
    fn join(
        mut self,
        folder: &Path,
        shown_as: &Path,
        mut wanted: Vec<(String, Option<Place>)>,
    ) -> Result<Self, Error> {
        let folder = &link::folder(folder);
        let mut joined = HashSet::new();
        let mut next = 0;
        while let Some((file, place)) = wanted.get(next).cloned() {
            next += 1;
            if file == COMMON_NAME {
                continue;
            }
            let name = shown_as.join(&file).display().to_string().replace('\\', "/");
            let (path, text) = link::read(&folder.join(&file)).map_err(|cause| Error {
                place,
                message: unreadable(folder, &file, &name, &cause),
            })?;
            // Links can give one file two names.
            if !joined.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            for (line, included) in includes(&text) {
                if !wanted.iter().any(|(file, _)| file == included) {
                    wanted.push((included.to_owned(), Some(Place { file: name.clone(), line })));
                }
            }
            self.paths.push(path);
            self.append(name, &text);
        }
        if wanted.iter().any(|(file, _)| file == COMMON_NAME) {
            self.append_common();
        }
        Ok(self)
    }

    /// Reads a file, and those beside it that it includes.
    pub fn at(path: &Path) -> Result<Self, Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        Self::read(&Path::new(".").join(folder), folder, &file)
    }

    /// A grammar that is not in a file. It can include only `<common>`.
    pub fn inline(name: &str, text: &str) -> Self {
        let mut source = Self::default();
        source.append(name.to_owned(), text);
        if includes(text).any(|(_, file)| file == COMMON_NAME) {
            source.append_common();
        }
        source
    }

    /// The joined text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The files that were read.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The first file's name in messages.
    pub fn name(&self) -> &str {
        self.parts.first().map_or("", |(_, name)| name)
    }

    /// With each `UNTIL` spelled out.
    pub(crate) fn into_plain_pest(self) -> Self {
        let mut plain = Self { paths: self.paths.clone(), ..Self::default() };
        for ((_, name), (_, text)) in self.parts.iter().zip(self.files()) {
            plain.append(name.clone(), until::expand(text).as_deref().unwrap_or(text));
        }
        plain
    }

    pub(crate) fn place(&self, offset: usize) -> Place {
        let index = self.parts.partition_point(|(start, _)| *start <= offset).saturating_sub(1);
        let (start, file) = &self.parts[index];
        let lines_up_to =
            |offset: usize| self.line_starts.partition_point(|start| *start <= offset);
        let line = 1 + lines_up_to(offset) - lines_up_to(*start);
        Place { file: file.clone(), line }
    }

    /// Each file's offset and text.
    pub(crate) fn files(&self) -> impl Iterator<Item = (usize, &str)> {
        let ends = self.parts.iter().skip(1).map(|(start, _)| *start).chain([self.text.len()]);
        self.parts.iter().zip(ends).map(|((start, _), end)| (*start, &self.text[*start..end]))
    }

    fn append(&mut self, name: String, text: &str) {
        let is_first = self.parts.is_empty();
        self.parts.push((self.text.len(), name));
        for line in text.trim_start_matches('\u{feff}').lines() {
            self.line_starts.push(self.text.len());
            // pest allows `//!` only at the very top.
            if is_first || !line.starts_with("//!") {
                self.text.push_str(line);
            }
            self.text.push('\n');
        }
    }

    /// Leaves out what the author defines, so that a new common rule breaks no grammar.
    fn append_common(&mut self) {
        let defined: HashSet<&str> = self.text.lines().filter_map(defined_name).collect();
        let mut text = String::new();
        let mut start = 0;
        let rules = parser::parse(Meta::grammar_rules, COMMON).into_iter().flatten();
        for (rule, name) in rules.filter_map(|pair| rule_name(&pair).map(|name| (pair, name))) {
            let with_docs = &COMMON[start..rule.as_span().end()];
            start = rule.as_span().end();
            if defined.contains(name) {
                text.extend(with_docs.matches('\n'));
            } else {
                text.push_str(with_docs);
            }
        }
        self.append(COMMON_NAME.to_owned(), &text);
    }
}

/// The name that a top-level pair defines; none for a doc comment.
pub(crate) fn rule_name<'i>(pair: &Pair<'i, Meta>) -> Option<&'i str> {
    let first = pair.clone().into_inner().next()?;
    (first.as_rule() == Meta::identifier).then(|| first.as_str())
}

fn defined_name(line: &str) -> Option<&str> {
    line.split_once('=').map(|(name, _)| name.trim())
}

fn includes(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter_map(|(number, line)| {
        let comment = line.trim().strip_prefix("//")?;
        Some((number, comment.trim_start().strip_prefix("include:")?.trim()))
    })
}

fn unreadable(folder: &Path, file: &str, name: &str, cause: &io::Error) -> String {
    if cause.kind() != io::ErrorKind::NotFound {
        return format!("cannot read the grammar {name}: {cause}; it must be a file of UTF-8 text");
    }
    if file.starts_with('<') {
        return format!("cilog ships no grammar `{file}`; did you mean `{COMMON_NAME}`?");
    }
    if folder.join(file).symlink_metadata().is_ok() {
        return format!(
            "the grammar {name} is a link to a file that is not there; correct the link"
        );
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let others: Vec<String> = entries.filter_map(|it| it.file_name().into_string().ok()).collect();
    let file_name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    match nearest(file_name, others.iter().map(String::as_str).chain([COMMON_NAME])) {
        Some(other) if other != file => {
            format!("there is no grammar {name}; did you mean `{other}`?")
        }
        _ => format!("there is no grammar {name}; create that file, or correct its name"),
    }
}

/// Whether `// include: <common>` brings a rule of this name.
pub(crate) fn is_common_rule(name: &str) -> bool {
    COMMON.lines().any(|line| defined_name(line) == Some(name))
}
