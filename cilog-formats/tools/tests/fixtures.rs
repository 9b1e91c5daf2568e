//! Each `fixtures/FAMILY/NAME.log` is a tool's output, and `NAME.expected` what is found in it.
//! A `NAME.written.log` is made up: no run of the tool printed it.
//!
//! `BLESS=FAMILY cargo test -p cilog-tools` writes that family's `.expected` files again. Read the changes.

use std::path::{Path, PathBuf};
use std::{env, fs};

use cilog_core::{Problem, Registry};

fn sorted(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn describe(label: &str, problem: &Problem) -> String {
    let place = problem.file.as_ref().map(|file| {
        problem.file_line.map_or(format!("at {file}"), |line| format!("at {file}:{line}"))
    });
    let details =
        [problem.tool.clone(), problem.test.as_ref().map(|test| format!("test {test}")), place];
    let details: Vec<_> = details.into_iter().flatten().collect();
    let text: String = problem.text.trim().chars().take(80).collect();
    format!(
        "{label} {} ({}-{}) [{}] {text}\n",
        problem.line,
        problem.first_line,
        problem.last_line,
        details.join(", ")
    )
}

#[test]
fn each_fixture_gives_its_expected_causes_and_problems() {
    let registry = cilog_tools::add_to(Registry::new());
    let mut wrong = Vec::new();
    for family in sorted(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")) {
        for log in
            sorted(&family).iter().filter(|path| path.extension().is_some_and(|it| it == "log"))
        {
            let job = registry.summarize(&fs::read(log).unwrap()).remove(0);
            let others = job
                .problems
                .iter()
                .filter(|problem| job.causes.iter().all(|cause| cause.line != problem.line));
            let found: String = job
                .causes
                .iter()
                .map(|it| describe("cause", it))
                .chain(others.map(|it| describe("other", it)))
                .collect();
            let expected = log.with_extension("expected");
            if env::var("BLESS").is_ok_and(|name| family.ends_with(name)) {
                fs::write(&expected, &found).unwrap();
            }
            if fs::read_to_string(&expected).ok().map(|it| it.replace('\r', ""))
                != Some(found.replace('\r', ""))
            {
                wrong.push(format!("{} now gives:\n{found}", log.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
