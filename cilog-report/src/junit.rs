//! Tests' results as JUnit XML.

use std::io::{self, Write};

use cilog_core::limits::TEXT_BYTES;
use cilog_core::{TestResult, TestStatus};
use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use quick_xml::name::QName;

use crate::untrusted::reorders;
use crate::{masked, secrets};

/// Writes one JUnit XML document, a `testsuite` at a time. A flaky test passes, and has Surefire's `flakyFailure`.
///
/// ```
/// let mut xml = Vec::new();
/// let mut junit = cilog_report::Junit::start(&mut xml)?;
/// junit.add("job.log", &[])?;
/// junit.finish()?;
/// assert!(String::from_utf8_lossy(&xml).contains(r#"<testsuite name="job.log" tests="0""#));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Junit<W>(Writer<W>);

impl<W: Write> Junit<W> {
    /// Begins the document.
    pub fn start(out: W) -> io::Result<Self> {
        let mut xml = Writer::new_with_indent(out, ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.write_event(Event::Start(BytesStart::new("testsuites")))?;
        Ok(Self(xml))
    }

    /// Adds a suite. Several may have one name.
    pub fn add(&mut self, name: &str, results: &[TestResult]) -> io::Result<()> {
        let count = |status| results.iter().filter(|it| it.status == status).count().to_string();
        let seconds = results.iter().filter_map(|it| it.seconds).fold(0.0, |sum, it| sum + it);
        let attributes = [
            ("name", legal(name)),
            ("tests", results.len().to_string()),
            ("failures", count(TestStatus::Failed)),
            ("errors", "0".to_owned()),
            ("skipped", count(TestStatus::Skipped)),
            ("time", format!("{seconds:.3}")),
        ];
        let suite = self
            .0
            .create_element("testsuite")
            .with_attributes(attributes.iter().map(|(key, value)| attribute(key, value)));
        suite
            .write_inner_content(|xml| results.iter().try_for_each(|result| test_case(result, xml)))
            .map(drop)
    }

    /// Ends the document.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.write_event(Event::End(BytesEnd::new("testsuites")))?;
        writeln!(self.0.get_mut()).and_then(|()| self.0.get_mut().flush())
    }
}

fn test_case<W: Write>(result: &TestResult, xml: &mut Writer<W>) -> io::Result<()> {
    let attributes = [
        ("classname", Some(legal(result.tool.as_deref().unwrap_or("tests")))),
        ("name", Some(legal(&result.id))),
        ("time", result.seconds.map(|seconds| format!("{seconds:.3}"))),
        ("file", result.file.as_deref().map(legal)),
    ];
    let case = xml.create_element("testcase").with_attributes(
        attributes.iter().filter_map(|(key, value)| Some(attribute(key, value.as_deref()?))),
    );
    let unexplained = format!("see line {} of the log", result.line);
    let (message, excerpt) = result.details().unwrap_or((&unexplained, ""));
    let mut lines: Vec<_> = excerpt.split('\n').map(with_cut_marked).collect();
    secrets::mask_lines(&mut lines);
    let excerpt = lines.iter().map(|line| legal(line)).collect::<Vec<_>>().join("\n");
    let message = legal(message.trim());
    let (message, excerpt) = (attribute("message", &message), BytesText::from_escaped(excerpt));
    match result.status {
        TestStatus::Passed => case.write_empty(),
        TestStatus::Skipped => {
            case.write_inner_content(|xml| xml.create_element("skipped").write_empty().map(drop))
        }
        TestStatus::Failed => case.write_inner_content(|xml| {
            xml.create_element("failure")
                .with_attribute(message)
                .write_text_content(excerpt)
                .map(drop)
        }),
        TestStatus::Flaky => case.write_inner_content(|xml| {
            let flake = xml
                .create_element("flakyFailure")
                .with_attributes([message, attribute("type", "failure")]);
            flake
                .write_inner_content(|xml| {
                    xml.create_element("stackTrace").write_text_content(excerpt).map(drop)
                })
                .map(drop)
        }),
    }
    .map(drop)
}

/// A line that was cut is just past the limit. Masking has to know of the cut.
fn with_cut_marked(line: &str) -> String {
    format!("{line}{}", if line.len() > TEXT_BYTES { "…" } else { "" })
}

fn attribute<'a>(key: &'a str, escaped: &'a str) -> Attribute<'a> {
    Attribute { key: QName(key), value: escaped.into() }
}

/// One masked line of XML. What a CI system would read as a command is spelled so that only a reader of XML sees it.
fn legal(line: &str) -> String {
    let is_illegal = |c: char| {
        c.is_control() && c != '\t' || reorders(c) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let line = escape(masked(line).replace(is_illegal, "\u{fffd}")).replace("##", "#&#35;");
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
