//! Gives a test its id, from its name and from the package and suites that earlier lines have named.

use crate::event::TestLine;
use crate::view::BlockView;

/// No tree of suites is this deep.
const MOST_SUITES: usize = 32;

/// Where one runner is in its tree of tests.
#[derive(Debug, Clone, Default)]
pub(super) struct Names {
    package: Option<Package>,
    /// The outermost first.
    suites: Vec<Suite>,
    /// The line of the latest test or suite.
    line: usize,
}

#[derive(Debug, Clone)]
struct Package {
    name: String,
    program: Option<&'static str>,
    joins: &'static str,
    line: usize,
}

#[derive(Debug, Clone)]
struct Suite {
    name: String,
    depth: usize,
    has_tests: bool,
    /// Whether its line was also taken for a test.
    was_test: bool,
}

/// What a test's place in the tree shows.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) program: Option<&'static str>,
    pub(super) is_in_package: bool,
    /// The result before this one was no test's, but that of this test's suite.
    pub(super) follows_its_suite: bool,
}

impl Names {
    pub(super) fn enter_package(
        &mut self,
        name: String,
        program: Option<&'static str>,
        joins: &'static str,
        line: usize,
    ) {
        self.package = Some(Package { name, program, joins, line });
        self.suites.clear();
    }

    /// A package that was named after the last test stays, for the next run: standard error can overtake standard output.
    pub(super) fn end_run(&mut self) {
        self.package.take_if(|package| package.line < self.line);
        self.suites.clear();
    }

    pub(super) fn enter_suite(&mut self, name: String, depth: usize, line: usize) {
        self.suites.retain(|suite| suite.depth < depth);
        self.suites.truncate(MOST_SUITES);
        self.suites.push(Suite { name, depth, has_tests: false, was_test: self.line == line });
        self.line = line;
    }

    /// Replaces `id` with the test's. It gives `None` for a line that only closes a suite, as the last does here:
    ///
    /// ```text
    /// # Subtest: oven
    ///     ok 1 - heats
    /// ok 1 - oven
    /// ```
    pub(super) fn write_id(
        &mut self,
        test: &TestLine,
        line: usize,
        view: BlockView<'_>,
        id: &mut String,
    ) -> Option<Place> {
        let name = view.text(test.name);
        let mut follows_its_suite = false;
        if test.flags.is_nested {
            let depth = test.depth as usize;
            let is_closed = |suite: &Suite| {
                suite.has_tests && !suite.was_test && suite.depth == depth && suite.name == name
            };
            let closes_suite = self.suites.iter().any(is_closed);
            self.suites.retain(|suite| suite.depth < depth);
            if closes_suite {
                return None;
            }
            follows_its_suite =
                self.suites.last().is_some_and(|suite| suite.was_test && !suite.has_tests);
            for suite in &mut self.suites {
                suite.has_tests = true;
            }
        }
        self.line = line;

        // One grammar can know several programs, and a package is only its own program's.
        let package = self.package.as_ref().filter(|package| {
            test.program.is_none() || package.program.is_none() || package.program == test.program
        });
        let (package_name, joins) = match (test.package, package) {
            (Some(own), _) => (view.text(own), test.joins),
            (None, Some(package)) if !package.name.is_empty() => {
                (package.name.as_str(), package.joins)
            }
            _ => ("", test.joins),
        };
        id.clear();
        if !package_name.is_empty() {
            id.extend([package_name, joins]);
        }
        if test.flags.is_nested {
            for suite in &self.suites {
                id.extend([&suite.name, joins]);
            }
        }
        id.push_str(name);
        view.shorten(id);
        let program = test.program.or(package.and_then(|package| package.program));
        Some(Place { program, is_in_package: !package_name.is_empty(), follows_its_suite })
    }
}
