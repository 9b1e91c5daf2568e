//! A small format, to which each test adds its own messages.

use cilog_core::{Outcome, Registry, Summary};
use cilog_load::Grammars;

/// A line is `prefix`, and then one of `choice` or else output. `rules` begins on line 4.
pub(crate) fn format(prefix: &str, choice: &str, rules: &str) -> String {
    format!(
        "// format: f\n// include: <common>\nline = {{ {prefix} ~ ({choice} | text) }}\n{rules}\n/// means: output\ntext = {{ ANY* }}"
    )
}

pub(crate) fn summaries(grammar: &str, log: &str) -> Vec<Summary> {
    let grammars = Grammars::from_text("g.pest", grammar).unwrap_or_else(|error| panic!("{error}"));
    let registry = grammars.add_to(Registry::new());
    let mut summarizer = registry.summarizer_for(registry.format("f").unwrap());
    summarizer.push(log.as_bytes());
    summarizer.finish()
}

pub(crate) fn summary(grammar: &str, log: &str) -> Summary {
    summaries(grammar, log).remove(0)
}

pub(crate) fn outcomes(job: &Summary) -> Vec<(&str, Outcome)> {
    job.steps.iter().map(|step| (&*step.name, step.outcome)).collect()
}

pub(crate) fn refusal(grammar: &str) -> String {
    match Grammars::from_text("g.pest", grammar) {
        Ok(_) => panic!("this loads:\n{grammar}"),
        Err(error) => error.to_string(),
    }
}
