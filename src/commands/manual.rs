//! `cilog completions` and `cilog manual`, from clap's generators.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::args::Args;

pub(super) fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::definition(), "cilog", &mut script);
    script
}

/// One page, with each subcommand's options and examples after the common ones.
pub(super) fn page() -> io::Result<Vec<u8>> {
    let command = Args::definition().disable_help_subcommand(true);
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(examples(&command).bytes());
    for subcommand in command.get_subcommands() {
        let (name, mut section) = (subcommand.get_name(), Vec::new());
        let man =
            Man::new(subcommand.clone().bin_name(format!("cilog {name}")).disable_help_flag(true));
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section)
            .replace(".SH SYNOPSIS", &format!(".SH \"CILOG {}\"", name.to_uppercase()))
            .replace(".SH DESCRIPTION", ".PP")
            .replace(".SH OPTIONS\n", "");
        page.extend(section.bytes());
        page.extend(examples(subcommand).bytes());
    }
    Ok(page)
}

/// The generator would fill their lines like prose.
fn examples(command: &Command) -> String {
    let (text, mut roff) = (command.get_after_help().map(ToString::to_string), Roff::new());
    for paragraph in text.iter().flat_map(|text| text.split("\n\n")) {
        let filling = if paragraph.starts_with("Example") { "nf" } else { "fi" };
        roff.control("PP", []).control(filling, []).text([roman(paragraph)]).control("fi", []);
    }
    roff.render()
}
