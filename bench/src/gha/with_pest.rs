//! With `pest_derive` on the same grammar: each record is parsed, and its pairs are walked.

use pest::Parser;
use pest::iterators::Pair;

use super::{BenchGha, Line, Message};
use crate::frames;
use crate::peer::Peer;
use crate::shapes::next_value;

#[derive(pest_derive::Parser)]
#[grammar = "../grammars/bench-gha.pest"]
pub(super) struct Pest;

impl Peer<BenchGha> for Pest {
    const NAME: &'static str = "pest_derive";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        // A line's own parse tells that it starts a record, so only a longer record takes two.
        frames::records(
            text,
            |first| Some((first.len(), parse(first)?)),
            |number, record, head| {
                let pair =
                    head.and_then(
                        |(length, pair)| {
                            if length == record.len() { Some(pair) } else { parse(record) }
                        },
                    );
                visit(number, record, pair.and_then(line));
            },
        );
    }
}

fn parse(text: &str) -> Option<Pair<'_, Rule>> {
    Pest::parse(Rule::line, text).ok()?.next()
}

fn line(pair: Pair<'_, Rule>) -> Option<Line<'_>> {
    let mut fields = pair.into_inner();
    let time = next_value(&mut fields)?;
    Some(Line { time, message: message(fields.next()?.into_inner().next()?)? })
}

fn message(pair: Pair<'_, Rule>) -> Option<Message<'_>> {
    let rule = pair.as_rule();
    if rule == Rule::text {
        return Some(Message::Text(pair.as_str()));
    }
    let fields = &mut pair.into_inner();
    Some(match rule {
        Rule::exited => Message::Exited { exit_code: next_value(fields)? },
        Rule::error => Message::Error { text: next_value(fields)? },
        Rule::warning => Message::Warning { text: next_value(fields)? },
        Rule::notice => Message::Notice { text: next_value(fields)? },
        Rule::debug => Message::Debug { text: next_value(fields)? },
        Rule::group => Message::Group { text: next_value(fields)? },
        Rule::end_group => Message::EndGroup,
        Rule::command => Message::Command { text: next_value(fields)? },
        Rule::download_action => Message::DownloadAction {
            action: next_value(fields)?,
            reference: next_value(fields)?,
            commit: next_value(fields),
        },
        Rule::runner_version => Message::RunnerVersion { version: next_value(fields)? },
        Rule::job_name => Message::JobName { text: next_value(fields)? },
        Rule::post_step => Message::PostStep,
        _ => return None,
    })
}
