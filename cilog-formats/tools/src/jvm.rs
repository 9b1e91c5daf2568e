//! The compilers, test runners and build tools of Java, Kotlin, Scala and Clojure.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "jvm", grammar = "tools-jvm.pest", record = Jvm)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-jvm.pest")]
pub(crate) enum Jvm<'a> {
    Javac { java_file: &'a str, file_line: u64 },
    MavenJavac { drive_file: &'a str, file_line: u64 },
    Kotlin { drive_file: &'a str, file_line: u64 },
    Scala { file: &'a str, file_line: u64 },
    Dotty { file: &'a str, file_line: u64 },
    ScalatestTotal,
    Scalatest { scala_test: &'a str },
    SbtTestFailed { test: &'a str },
    SbtUnresolved,
    SbtRecap,
    SbtGaveUp,
    SurefireTotal,
    TestCounts,
    Surefire { surefire_test: &'a str, key_line: Option<&'a str> },
    SurefireFlake { test: &'a str },
    SurefireRecap { key_line: Option<&'a str> },
    AntJunit { ant_test: &'a str, key_line: Option<&'a str> },
    AntSuite { test: &'a str },
    Junit { test: &'a str, key_line: &'a str },
    Testng { test: &'a str, key_line: &'a str },
    GradleTask,
    GradleTestFailed { gradle_test: &'a str, key_line: Option<&'a str> },
    GradleMethodFailed { test: &'a str, key_line: &'a str },
    GradleTestPassed { gradle_test: &'a str },
    Checkstyle { file: &'a str, file_line: u64 },
    CheckstyleWarning { file: &'a str, file_line: u64 },
    GradleEcho,
    GradleFailure { key_line: &'a str },
    GradleTrailer,
    GradleTotal,
    AntFailure { file: &'a str, file_line: u64, key_line: &'a str },
    BuildFailed,
    BuildSucceeded,
    MavenEcho,
    MavenUnresolved,
    MavenFailure,
    MavenTrailer,
    MavenSummary,
    MavenHeading,
    ClojureFailure { clojure_test: &'a str, file: Option<&'a str>, file_line: Option<u64> },
    ClojureSyntax { file: &'a str, file_line: u64, key_line: &'a str },
    Uncaught,
    StackTrace,
    VmFailure,
}

impl Diagnostic for Jvm<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::Javac { java_file, file_line } => {
                _ = report.problem("javac", Weight::Decisive).at(java_file, file_line)
            }
            Self::MavenJavac { drive_file, file_line } => {
                _ = report.problem("javac", Weight::Decisive).at(drive_file, file_line)
            }
            Self::Kotlin { drive_file, file_line } => {
                _ = report.problem("kotlinc", Weight::Decisive).at(drive_file, file_line)
            }
            Self::Scala { file, file_line } | Self::Dotty { file, file_line } => {
                _ = report.problem("scalac", Weight::Decisive).at(file, file_line)
            }
            Self::ScalatestTotal | Self::SbtGaveUp => _ = report.problem("sbt", Weight::Echo),
            Self::Scalatest { scala_test } => {
                _ = report.problem("scalatest", Weight::Decisive).test(scala_test)
            }
            Self::SbtTestFailed { test } => _ = report.problem("sbt", Weight::Decisive).test(test),
            Self::SbtUnresolved => _ = report.problem("sbt", Weight::Decisive),
            Self::SbtRecap => _ = report.problem("sbt", Weight::Recap),
            Self::SurefireTotal => _ = report.problem("surefire", Weight::Recap),
            Self::TestCounts => {}
            Self::Surefire { surefire_test, key_line } => {
                _ = report.problem("surefire", Weight::Decisive).test(surefire_test).key(key_line)
            }
            Self::SurefireFlake { test } => report.passed(test),
            Self::SurefireRecap { key_line } => {
                _ = report.problem("surefire", Weight::Recap).key(key_line)
            }
            Self::AntJunit { ant_test, key_line } => {
                _ = report.problem("junit", Weight::Decisive).test(ant_test).key(key_line)
            }
            Self::AntSuite { test } => _ = report.problem("junit", Weight::Recap).test(test),
            Self::Junit { test, key_line } => {
                _ = report.problem("junit", Weight::Decisive).test(test).key(key_line)
            }
            Self::Testng { test, key_line } => {
                _ = report.problem("testng", Weight::Decisive).test(test).key(key_line)
            }
            Self::GradleTask | Self::GradleEcho | Self::GradleTrailer | Self::GradleTotal => {
                _ = report.problem("gradle", Weight::Echo)
            }
            Self::GradleTestFailed { gradle_test, key_line } => {
                _ = report.problem("gradle", Weight::Decisive).test(gradle_test).key(key_line)
            }
            Self::GradleMethodFailed { test, key_line } => {
                _ = report.problem("gradle", Weight::Decisive).test(test).key(key_line)
            }
            Self::GradleTestPassed { gradle_test } => report.passed(gradle_test),
            Self::Checkstyle { file, file_line } => {
                _ = report.problem("checkstyle", Weight::Decisive).at(file, file_line)
            }
            Self::CheckstyleWarning { file, file_line } => {
                _ = report.problem("checkstyle", Weight::Warning).at(file, file_line)
            }
            Self::GradleFailure { key_line } => {
                _ = report.problem("gradle", Weight::Recap).key(key_line)
            }
            Self::AntFailure { file, file_line, key_line } => {
                _ = report.problem("ant", Weight::Likely).at(file, file_line).key(key_line)
            }
            Self::BuildFailed => _ = report.problem("ant", Weight::Echo),
            Self::BuildSucceeded => report.succeeded(),
            Self::MavenEcho | Self::MavenTrailer | Self::MavenSummary | Self::MavenHeading => {
                _ = report.problem("maven", Weight::Echo)
            }
            Self::MavenUnresolved => _ = report.problem("maven", Weight::Decisive),
            Self::MavenFailure => _ = report.problem("maven", Weight::Recap),
            Self::ClojureFailure { clojure_test, file, file_line } => {
                _ = report
                    .problem("clojure.test", Weight::Decisive)
                    .test(clojure_test)
                    .at(file, file_line)
            }
            Self::ClojureSyntax { file, file_line, key_line } => {
                _ = report.problem("clojure", Weight::Decisive).at(file, file_line).key(key_line)
            }
            Self::Uncaught | Self::StackTrace | Self::VmFailure => {
                _ = report.problem("java", Weight::Likely)
            }
        }
    }
}
