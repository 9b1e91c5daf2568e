//! With `pest_derive` on the same grammar: each line is parsed, and its pairs are walked.

use cilog_core::Value;
use pest::Parser;
use pest::iterators::Pair;

use super::{BenchTaskcluster, Line, Message, MozharnessMessage, WorkerMessage};
use crate::frames;
use crate::peer::Peer;
use crate::shapes::next_value;

#[derive(pest_derive::Parser)]
#[grammar = "../grammars/bench-taskcluster.pest"]
pub(super) struct Pest;

impl Peer<BenchTaskcluster> for Pest {
    const NAME: &'static str = "pest_derive";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        frames::lines(text, |number, _, text| visit(number, text, line(text)));
    }
}

fn line(text: &str) -> Option<Line<'_>> {
    let layer = Pest::parse(Rule::line, text).ok()?.next()?.into_inner().next()?;
    let (mut label, mut time) = (None, None);
    for field in layer.into_inner() {
        match field.as_rule() {
            Rule::severity | Rule::section => label = Some(field.as_str()),
            Rule::time => time = Some(Value::from_text(field.as_str())?),
            Rule::worker_message => {
                let message = worker_message(field.into_inner().next()?)?;
                return Some(Line::Worker { severity: label, time, message });
            }
            _ => {
                let message = message(field.into_inner().next()?)?;
                return Some(Line::Output { section: label, time, message });
            }
        }
    }
    None
}

fn worker_message(pair: Pair<'_, Rule>) -> Option<WorkerMessage<'_>> {
    let (rule, text) = (pair.as_rule(), pair.as_str());
    let fields = &mut pair.into_inner();
    Some(match rule {
        Rule::task_identified => WorkerMessage::TaskIdentified { text: next_value(fields)? },
        Rule::task_starting => WorkerMessage::TaskStarting,
        Rule::task_finished => WorkerMessage::TaskFinished,
        Rule::exited => WorkerMessage::Exited { exit_code: next_value(fields)? },
        Rule::wall_time => WorkerMessage::WallTime { took: next_value(fields)? },
        Rule::task_duration => WorkerMessage::TaskDuration { took: next_value(fields)? },
        Rule::completed => WorkerMessage::Completed {
            exit_code: next_value(fields)?,
            seconds: next_value(fields)?,
        },
        _ => WorkerMessage::Text(text),
    })
}

fn message(pair: Pair<'_, Rule>) -> Option<Message<'_>> {
    Some(match pair.as_rule() {
        Rule::mozharness => {
            let fields = &mut pair.into_inner();
            let (clock, level) = (next_value(fields)?, next_value(fields)?);
            let message = mozharness_message(fields.next()?.into_inner().next()?)?;
            Message::Mozharness { clock, level, message }
        }
        Rule::executing => Message::Executing { text: next_value(&mut pair.into_inner())? },
        _ => Message::Text(pair.as_str()),
    })
}

fn mozharness_message(pair: Pair<'_, Rule>) -> Option<MozharnessMessage<'_>> {
    Some(match pair.as_rule() {
        Rule::return_code => {
            MozharnessMessage::ReturnCode { exit_code: next_value(&mut pair.into_inner())? }
        }
        Rule::running_command => {
            MozharnessMessage::RunningCommand { text: next_value(&mut pair.into_inner())? }
        }
        _ => MozharnessMessage::Text(pair.as_str()),
    })
}
