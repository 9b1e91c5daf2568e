use cilog_core::{Fact, Format, Job, Registry, Summarize};
use cilog_kiln::{Line, Message};

#[derive(Format)]
#[cilog(grammar = "kiln.pest", record = Line, summary = SlowSteps)]
struct Kiln;

#[derive(Default)]
struct SlowSteps;

impl Summarize<Line<'_>> for SlowSteps {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        if let Message::Ended { name, took, .. } = line.message
            && took.as_secs() > 60
        {
            job.list_fact("slow_steps", name);
        }
    }
}

#[test]
fn rust_adds_to_the_meanings() {
    let job = Registry::new().with::<Kiln>().summarize(include_bytes!("../../kiln.log")).remove(0);
    assert_eq!(job.facts["slow_steps"], Fact::List(vec!["test".to_owned()]));
    assert_eq!(job.failed_step.as_deref(), Some("test"));
}
