//! Runs the command, for the end-to-end tests.

pub(crate) mod pack;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use serde_json::Value;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn shared(path: &str) -> PathBuf {
    root().join("../shared").join(path)
}

/// One of the project's own example logs.
pub(crate) fn example(format: &str) -> Vec<u8> {
    std::fs::read(root().join(format!("examples/logs/{format}.log"))).unwrap()
}

/// Works through the items from the last, and gives the results in no set order.
pub(crate) fn map_on_all_cores<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Mutex::new(items);
    let next = || items.lock().unwrap().pop();
    let take_turns = || std::iter::from_fn(next).map(&work).collect::<Vec<_>>();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(take_turns)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cilog"));
    command.current_dir(root());
    // The tests may run in a CI job themselves, or where there are credentials.
    let of_jobs = [
        "GITHUB_ACTIONS",
        "GITHUB_WORKSPACE",
        "GITHUB_REPOSITORY",
        "GITLAB_CI",
        "BUILDKITE",
        "TF_BUILD",
        "TRAVIS",
    ];
    let of_services =
        ["GH_TOKEN", "GITHUB_TOKEN", "GH_HOST", "GITLAB_HOST", "GITLAB_TOKEN", "JENKINS_URL"];
    for name in of_jobs.into_iter().chain(of_services) {
        command.env_remove(name);
    }
    command
}

/// An example of any package, which `cargo test` builds beside the command.
pub(crate) fn example_program(name: &str) -> Command {
    let path = Path::new(env!("CARGO_BIN_EXE_cilog")).with_file_name("examples").join(name);
    assert!(
        path.with_extension(std::env::consts::EXE_EXTENSION).exists(),
        "run `cargo test`, which builds {name}"
    );
    let mut command = Command::new(path);
    command.current_dir(root());
    command
}

pub(crate) fn cilog(args: &[&str], stdin: &[u8]) -> Run {
    run(command().args(args), stdin)
}

pub(crate) fn run(command: &mut Command, stdin: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || _ = pipe.write_all(stdin));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
