//! Gives a test its id, from its name and from the package and suites that earlier lines have named.

use super::{OPEN_RUNS, Runner};
use crate::limits::kept;
use crate::tools::Mention;

/// No tree is this deep.
const SUITES: usize = 32;

/// A line's indentation and its text.
type Heading<'t> = (usize, &'t str);

#[derive(Debug, Default)]
pub(crate) struct Names(Vec<(Runner, Context)>);

#[derive(Debug, Default)]
pub(crate) struct Context {
    package: Option<Package>,
    suites: Vec<Suite>,
    /// The line of the latest test or suite.
    pub(crate) line: usize,
}

#[derive(Debug)]
struct Package {
    name: String,
    tool: Option<&'static str>,
    joins: &'static str,
    line: usize,
}

#[derive(Debug)]
struct Suite {
    name: String,
    depth: usize,
    has_tests: bool,
    /// Whether its line was also taken for a test.
    was_test: bool,
}

/// A test's id, and what its place in the tree shows.
pub(crate) struct Id {
    pub(crate) text: String,
    pub(crate) tool: Option<&'static str>,
    pub(crate) is_in_package: bool,
    /// The result before this one was that of its suite.
    pub(crate) follows_its_suite: bool,
}

impl Names {
    pub(crate) fn of(&mut self, runner: Runner) -> &mut Context {
        let index = self.0.iter().rposition(|(known, _)| *known == runner).unwrap_or_else(|| {
            self.0.drain(..usize::from(self.0.len() == OPEN_RUNS));
            self.0.push((runner, Context::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

impl Context {
    pub(crate) fn enter_package(
        &mut self,
        name: &str,
        tool: Option<&'static str>,
        joins: &'static str,
        line: usize,
    ) {
        self.package = Some(Package { name: kept(name), tool, joins, line });
        self.suites.clear();
    }

    /// A package that was named after the last test is the next run's: standard error can overtake standard output.
    pub(crate) fn end_run(&mut self) {
        self.package.take_if(|package| package.line < self.line);
        self.suites.clear();
    }

    pub(crate) fn enter_suite(&mut self, (depth, name): Heading<'_>, line: usize) {
        self.suites.retain(|suite| suite.depth < depth);
        self.suites.truncate(SUITES);
        let was_test = std::mem::replace(&mut self.line, line) == line;
        self.suites.push(Suite { name: kept(name), depth, has_tests: false, was_test });
    }

    /// `above` is the lines since the latest test or suite that no tool knows, the nearest first.
    /// A line that only closes a suite has no id.
    pub(crate) fn id<'t>(
        &mut self,
        mention: &Mention<'_>,
        line: usize,
        above: impl Iterator<Item = Heading<'t>>,
    ) -> Option<Id> {
        let mut follows_its_suite = false;
        if mention.manner.is_nested {
            let is_closed = |suite: &Suite| {
                suite.has_tests
                    && suite.depth == mention.depth
                    && suite.name == mention.name
                    && !suite.was_test
            };
            let closes_suite = self.suites.iter().any(is_closed);
            self.enter_headings(mention.depth, above);
            if closes_suite {
                return None;
            }
            follows_its_suite =
                self.suites.last().is_some_and(|suite| suite.was_test && !suite.has_tests);
            self.suites.iter_mut().for_each(|suite| suite.has_tests = true);
        }
        self.line = line;
        let package = self
            .package
            .as_ref()
            .filter(|it| mention.tool.is_none() || it.tool.is_none() || it.tool == mention.tool);
        let joins = package
            .filter(|it| mention.package.is_none() && !it.name.is_empty())
            .map_or(mention.joins, |it| it.joins);
        let package_name =
            mention.package.or(package.map(|it| &*it.name)).filter(|it| !it.is_empty());
        let suites = self.suites.iter().filter(|_| mention.manner.is_nested).map(|it| &*it.name);
        let mut text = String::with_capacity(
            mention.name.len() + package_name.map_or(0, |it| it.len() + joins.len()),
        );
        package_name.into_iter().chain(suites).for_each(|outer| text.extend([outer, joins]));
        text.push_str(&mention.name);
        let tool = mention.tool.or(package.and_then(|it| it.tool));
        Some(Id { text, tool, is_in_package: package_name.is_some(), follows_its_suite })
    }

    /// A suite's heading is indented, but by two less than what it holds. What the tests print seldom is.
    fn enter_headings<'t>(
        &mut self,
        mut depth: usize,
        mut above: impl Iterator<Item = Heading<'t>>,
    ) {
        let mut headings = Vec::new();
        while depth > 2
            && let Some(heading) = above.find(|(indentation, _)| indentation + 2 == depth)
        {
            depth = heading.0;
            headings.push(heading);
        }
        self.suites.retain(|suite| suite.depth < depth);
        for (depth, name) in headings.into_iter().rev().take(SUITES) {
            self.suites.push(Suite { name: kept(name), depth, has_tests: false, was_test: false });
        }
    }
}
