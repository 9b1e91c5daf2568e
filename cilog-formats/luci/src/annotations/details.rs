//! Tells what the engine says about a step's command from what the command prints.

use cilog_core::Record;

use super::Message;

#[derive(Record)]
#[cilog(grammar = "luci-annotations.pest")]
#[derive(Clone)]
struct Indented;

/// The part of a step's details that the last line was in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Section {
    #[default]
    Output,
    Arguments,
    /// The command as a shell would take it, which can span lines of any shape.
    Command,
    Context,
    Settings,
    /// The settings of a log that has lost its indentation, as their first one shows.
    FlushSettings,
}

impl Section {
    /// Moves past a line, and says whether it is part of the details.
    pub(super) fn takes(&mut self, message: &Message<'_>, text: &str) -> bool {
        use Message::*;
        let is_indented = || Indented::parse(text).is_ok();
        let is_free = matches!(message, Text(_) | Setting { .. } | Argument { .. } | ArgumentsEnd);
        *self = match (*self, message) {
            (_, Executing) | (Self::Arguments, Argument { .. }) => Self::Arguments,
            (Self::Arguments, ArgumentsEnd) => Self::Settings,
            (Self::Settings, ShellCommand { .. }) => Self::Command,
            (Self::Command, _) if is_free => Self::Command,
            (_, Context) => Self::Context,
            (Self::Context, _) if is_free && is_indented() => Self::Context,
            (_, Setting { key: "allow_subannotations" }) if !is_indented() => Self::FlushSettings,
            (Self::FlushSettings, Setting { .. } | Environment) => Self::FlushSettings,
            (Self::Settings, Setting { .. }) if is_indented() => Self::Settings,
            (_, Directory { .. } | Launched { .. } | Environment | ShellCommand { .. })
            | (_, Setting { key: "allow_subannotations" }) => Self::Settings,
            _ => Self::Output,
        };
        *self != Self::Output
    }
}

/// A step's first line is its echoed command if `in dir` follows, so it waits for the next line.
#[derive(Clone, Default)]
pub(super) struct Echo {
    is_due: bool,
    held: Option<String>,
}

impl Echo {
    /// The line held back, if `next` shows that it was output.
    pub(super) fn release(&mut self, next: Option<&Message<'_>>) -> Option<String> {
        self.held.take().filter(|_| !matches!(next, Some(Message::Directory { .. })))
    }

    /// Moves past a line, and says whether it is held back.
    pub(super) fn holds(&mut self, message: &Message<'_>) -> bool {
        match *message {
            Message::Started => self.is_due = true,
            Message::Text("")
            | Message::NestLevel { .. }
            | Message::Cursor { .. }
            | Message::Clock { .. } => {}
            Message::Text(text) if self.is_due => {
                (self.is_due, self.held) = (false, Some(text.to_owned()))
            }
            _ => self.is_due = false,
        }
        self.held.is_some()
    }
}

#[cfg(test)]
mod tests {
    use cilog_core::{Format, Record};

    use super::{Echo, Message, Section};
    use crate::LuciAnnotations;

    fn left_over(log: &str) -> Vec<&str> {
        let mut section = Section::default();
        let entries = LuciAnnotations::entries(log);
        entries
            .filter(|it| !section.takes(&it.record.as_ref().unwrap().message, it.text))
            .map(|it| it.text)
            .collect()
    }

    #[test]
    fn a_steps_first_line_is_output_unless_a_directory_follows() {
        for (next, output) in [("in dir /w:", None), ("more", Some("make"))] {
            let mut echo = Echo::default();
            let held = ["@@@STEP_STARTED@@@", "", "make"]
                .map(|it| echo.holds(&Message::parse(it).unwrap()));
            assert_eq!(held, [false, false, true]);
            assert_eq!(echo.release(Message::parse(next).ok().as_ref()).as_deref(), output);
        }
    }

    #[test]
    fn settings_end_at_a_blank_line() {
        let log = "a\n\nin dir /w:\n name: c\nfull environment:\n D: e\n\nerror: f\n";
        assert_eq!(left_over(log), ["a", "", "", "error: f"]);
    }

    #[test]
    fn output_that_looks_like_a_heading_hides_nothing_below_it() {
        for heading in ["in dir /w", "full environment:", "LUCI_CONTEXT:", "escaped for shell: a"] {
            assert_eq!(left_over(&format!("{heading}\nerror: f\ng\n")), ["error: f", "g"]);
        }
    }

    #[test]
    fn settings_may_have_lost_their_indentation() {
        let log = "in dir /w:\nallow_subannotations: False\nfull environment:\nD: e\n\nerror: f\n";
        assert_eq!(left_over(log), ["", "error: f"]);
    }

    #[test]
    fn arguments_are_details_only_in_a_command() {
        let log = "Executing command [\n  'a',\n]\nescaped for shell: a\nin dir /w\n\
                   at time 2025-01-02T03:04:05\nLUCI_CONTEXT:\n  'b': {}\nfull environment:\n  C: d\n\n  'e',\n]\n";
        assert_eq!(left_over(log), ["", "  'e',", "]"]);
    }
}
