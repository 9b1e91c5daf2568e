//! Tests' results as JUnit XML.

use std::io::{self, Write};

use cilog_core::{Basis, Outcome, Problem, Summary, TestResult, TestStatus, Weight};
use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use quick_xml::name::QName;

use crate::untrusted::reorders;
use crate::wording;

/// Writes one JUnit XML document, a `testsuite` at a time. A flaky test passes, and has Surefire's `flakyFailure`.
///
/// ```
/// let mut summarizer = cilog_core::Registry::new().summarizer().with_exit_code(2);
/// summarizer.push(b"the oven is cold\n");
/// let mut xml = Vec::new();
/// let mut junit = cilog_report::Junit::start(&mut xml)?;
/// junit.end_job("job.log", summarizer.finish().remove(0))?;
/// junit.finish()?;
/// assert!(String::from_utf8_lossy(&xml).contains(r#"<error message="the oven is cold">"#));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Junit<W> {
    xml: Writer<W>,
    /// Whether the current job has had any case, and one that failed.
    has_case: bool,
    has_failed_case: bool,
}

/// One `testcase`.
struct Case {
    class: String,
    name: String,
    seconds: Option<f64>,
    file: Option<String>,
    result: CaseResult,
}

enum CaseResult {
    Passed,
    Skipped {
        why: Option<&'static str>,
    },
    Flaky(Details),
    /// A test failed.
    Failure(Details),
    /// The job failed outside its tests.
    Error(Details),
}

struct Details {
    message: String,
    excerpt: String,
}

impl<W: Write> Junit<W> {
    /// Begins the document.
    pub fn start(out: W) -> io::Result<Self> {
        let mut xml = Writer::new_with_indent(out, ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.write_event(Event::Start(BytesStart::new("testsuites")))?;
        Ok(Self { xml, has_case: false, has_failed_case: false })
    }

    /// Adds a suite of one job's results. Several may have one name.
    pub fn add(&mut self, name: &str, results: &[TestResult]) -> io::Result<()> {
        self.has_case |= !results.is_empty();
        self.has_failed_case |= results.iter().any(|result| result.status == TestStatus::Failed);
        let cases: Vec<Case> = results.iter().map(Case::of_test).collect();
        self.write_suite(name, &cases)
    }

    /// Ends a job whose results have all been added. It gets a case of its own where they do not tell how it fared.
    ///
    /// So a job that crashed before any test failed is red, and one that names no test does not give an empty file.
    pub fn end_job(&mut self, name: &str, mut job: Summary) -> io::Result<()> {
        job.mask_if_stored();
        let has_case = std::mem::take(&mut self.has_case);
        let has_failed_case = std::mem::take(&mut self.has_failed_case);
        let result = match job.outcome {
            _ if has_failed_case => return Ok(()),
            _ if is_red(&job) => CaseResult::Error(Details::of_job(&job)),
            Outcome::Unknown if !has_case || !job.complete => {
                CaseResult::Skipped { why: Some("The log does not say how the job ended.") }
            }
            _ if has_case => return Ok(()),
            Outcome::Skipped => CaseResult::Skipped { why: None },
            _ => CaseResult::Passed,
        };
        let case = Case {
            class: "job".to_owned(),
            name: wording::title(&job).to_owned(),
            seconds: None,
            file: job.causes.first().and_then(|cause| cause.file.clone()),
            result,
        };
        self.write_suite(name, &[case])
    }

    /// Ends the document.
    pub fn finish(mut self) -> io::Result<()> {
        self.xml.write_event(Event::End(BytesEnd::new("testsuites")))?;
        writeln!(self.xml.get_mut())?;
        self.xml.get_mut().flush()
    }

    fn write_suite(&mut self, name: &str, cases: &[Case]) -> io::Result<()> {
        let count = |is_counted: fn(&CaseResult) -> bool| {
            cases.iter().filter(|case| is_counted(&case.result)).count().to_string()
        };
        let seconds =
            cases.iter().filter_map(|case| case.seconds).fold(0.0, |sum, took| sum + took);
        let suite = element(
            "testsuite",
            &[
                ("name", Some(name)),
                ("tests", Some(&cases.len().to_string())),
                ("failures", Some(&count(|result| matches!(result, CaseResult::Failure(_))))),
                ("errors", Some(&count(|result| matches!(result, CaseResult::Error(_))))),
                ("skipped", Some(&count(|result| matches!(result, CaseResult::Skipped { .. })))),
                ("time", Some(&format!("{seconds:.3}"))),
            ],
        );
        self.xml.write_event(Event::Start(suite.borrow()))?;
        for case in cases {
            self.write_case(case)?;
        }
        self.xml.write_event(Event::End(suite.to_end()))
    }

    fn write_case(&mut self, case: &Case) -> io::Result<()> {
        let seconds = case.seconds.map(|seconds| format!("{seconds:.3}"));
        let start = element(
            "testcase",
            &[
                ("classname", Some(&case.class)),
                ("name", Some(&case.name)),
                ("time", seconds.as_deref()),
                ("file", case.file.as_deref()),
            ],
        );
        if matches!(case.result, CaseResult::Passed) {
            return self.xml.write_event(Event::Empty(start));
        }
        self.xml.write_event(Event::Start(start.borrow()))?;
        match &case.result {
            CaseResult::Passed => {}
            CaseResult::Skipped { why } => {
                self.xml.write_event(Event::Empty(element("skipped", &[("message", *why)])))?;
            }
            CaseResult::Failure(Details { message, excerpt }) => {
                self.write_text(element("failure", &[("message", Some(message))]), excerpt)?;
            }
            CaseResult::Error(Details { message, excerpt }) => {
                self.write_text(element("error", &[("message", Some(message))]), excerpt)?;
            }
            CaseResult::Flaky(Details { message, excerpt }) => {
                let flaky = element(
                    "flakyFailure",
                    &[("message", Some(message)), ("type", Some("failure"))],
                );
                self.xml.write_event(Event::Start(flaky.borrow()))?;
                self.write_text(element("stackTrace", &[]), excerpt)?;
                self.xml.write_event(Event::End(flaky.to_end()))?;
            }
        }
        self.xml.write_event(Event::End(start.to_end()))
    }

    fn write_text(&mut self, start: BytesStart<'_>, text: &str) -> io::Result<()> {
        let lines: Vec<String> = text.split('\n').map(legal).collect();
        self.xml.write_event(Event::Start(start.borrow()))?;
        self.xml.write_event(Event::Text(BytesText::from_escaped(lines.join("\n"))))?;
        self.xml.write_event(Event::End(start.to_end()))
    }
}

/// Output that a job has captured has no verdict. It is red if a runner counts a failure, a tool gives up, or it ends in an error.
fn is_red(job: &Summary) -> bool {
    if job.outcome != Outcome::Unknown {
        return job.outcome.is_failed();
    }
    let has_failed_tests = job.tests.as_ref().is_some_and(|tests| tests.failed > 0);
    let is_sure = |cause: &Problem| match cause.basis() {
        Some(Basis::Reason | Basis::Decisive) => true,
        Some(Basis::Fatal) => cause.weight <= Some(Weight::Likely),
        _ => false,
    };
    let has_given_up =
        |problem: &Problem| problem.weight == Some(Weight::Echo) && problem.tool.is_some();
    has_failed_tests || job.causes.iter().any(is_sure) || job.problems.iter().any(has_given_up)
}

impl Case {
    fn of_test(test: &TestResult) -> Self {
        let details = || match test.details() {
            Some((message, excerpt)) => Details::new(message, excerpt),
            None => Details::new(&format!("see line {} of the log", test.line), ""),
        };
        Self {
            class: test.tool.as_deref().unwrap_or("tests").to_owned(),
            name: test.id.clone(),
            seconds: test.seconds,
            file: test.file.clone(),
            result: match test.status {
                TestStatus::Passed => CaseResult::Passed,
                TestStatus::Skipped => CaseResult::Skipped { why: None },
                TestStatus::Failed => CaseResult::Failure(details()),
                TestStatus::Flaky => CaseResult::Flaky(details()),
            },
        }
    }
}

impl Details {
    fn new(message: &str, excerpt: &str) -> Self {
        Self { message: message.trim().to_owned(), excerpt: excerpt.to_owned() }
    }

    fn of_job(job: &Summary) -> Self {
        let last_problem = job.problems.last().filter(|_| job.outcome == Outcome::Unknown);
        match job.causes.first().or(last_problem) {
            Some(cause) => Self::new(&cause.text, &cause.excerpt.join("\n")),
            None => {
                let message =
                    format!("{}. The log does not hold the cause.", wording::verdict(job.outcome));
                Self::new(&message, &job.see.join("\n"))
            }
        }
    }
}

/// An attribute without a value is left out.
fn element<'n>(name: &'n str, attributes: &[(&str, Option<&str>)]) -> BytesStart<'n> {
    let mut element = BytesStart::new(name);
    for (key, value) in attributes {
        if let Some(value) = value {
            element.push_attribute(Attribute { key: QName(key), value: legal(value).into() });
        }
    }
    element
}

/// One line of XML. What a CI system would read as a command is spelled so that only a reader of XML sees it.
fn legal(line: &str) -> String {
    let is_illegal = |c: char| {
        c.is_control() && c != '\t' || reorders(c) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let line = escape(line.replace(is_illegal, "\u{fffd}")).replace("##", "#&#35;");
    let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
    match rest.as_bytes() {
        [first @ (b':' | b'@' | b'-' | b'+' | b'~' | b'^'), second, ..] if first == second => {
            format!("{indent}&#{first};{}", &rest[1..])
        }
        _ => line,
    }
}

impl<W> std::fmt::Debug for Junit<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Junit").finish_non_exhaustive()
    }
}
