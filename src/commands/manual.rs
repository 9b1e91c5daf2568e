//! `cilog completions` and `cilog manual`, from clap's generators.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Args;

pub(super) fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "cilog", &mut script);
    script
}

/// One page, with each subcommand's options after the common ones.
pub(super) fn page() -> io::Result<Vec<u8>> {
    let mut command = Args::command().disable_help_subcommand(true);
    let mut page = Vec::new();
    Man::new(command.clone()).render(&mut page)?;
    for subcommand in command.get_subcommands_mut() {
        let name = subcommand.get_name().to_owned();
        let mut section = Vec::new();
        let man =
            Man::new(subcommand.clone().bin_name(format!("cilog {name}")).disable_help_flag(true));
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section)
            .replace(".SH SYNOPSIS", &format!(".SH \"CILOG {}\"", name.to_uppercase()));
        page.extend(section.replace(".SH OPTIONS\n", "").bytes());
    }
    Ok(page)
}
