//! A whole process, with its output sent to the null device.

use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::timing;

/// A command line that lacks only its input.
pub(crate) struct Program {
    path: PathBuf,
    args: Vec<String>,
    highest_code: i32,
}

impl Program {
    pub(crate) fn new(path: impl Into<PathBuf>, args: &[&str]) -> Self {
        let args = args.iter().map(ToString::to_string).collect();
        Self { path: path.into(), args, highest_code: 0 }
    }

    /// Accepts the exit code of a search that finds nothing.
    pub(crate) fn or_no_match(self) -> Self {
        Self { highest_code: 1, ..self }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args).env_remove("RIPGREP_CONFIG_PATH");
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command
    }

    pub(crate) fn is_installed(&self) -> bool {
        Command::new(&self.path).arg("--version").output().is_ok()
    }

    pub(crate) fn seconds(&self, input: &Path) -> f64 {
        timing::seconds(|| _ = self.finish(self.command().arg(input)))
    }

    /// Whether it reads to the end of a file: GNU grep, for one, stops early if nobody listens.
    pub(crate) fn reads_all(&self, input: &Path) -> bool {
        let mut file = File::open(input).unwrap();
        self.finish(self.command().arg("-").stdin(file.try_clone().unwrap()));
        file.stream_position().unwrap() == file.metadata().unwrap().len()
    }

    /// Its peak resident bytes, if GNU time is there. A child of ours would count our pages too.
    pub(crate) fn peak_memory(&self, input: &Path) -> Option<usize> {
        let time = Self::new("time", &["--format", "%M"]);
        time.command().arg("true").output().ok().filter(|it| it.status.success())?;
        let report = self.finish(time.command().arg(&self.path).args(&self.args).arg(input));
        Some(report.lines().last()?.parse::<usize>().ok()? * 1024)
    }

    /// Runs a command that must succeed, and gives its standard error.
    fn finish(&self, command: &mut Command) -> String {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        let is_fine =
            output.status.code().is_some_and(|code| (0..=self.highest_code).contains(&code));
        assert!(is_fine, "{command:?}: {}\n{errors}", output.status);
        errors
    }
}
