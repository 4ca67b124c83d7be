//! The man page. There is one for all the commands, since only one is installed.

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use crate::cli::args::Cli;

pub fn render() -> Result<String> {
    let grade = Cli::command();
    let man = Man::new(grade.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in grade.get_subcommands() {
        page.extend(section(&grade, command)?.bytes());
        for subcommand in command.get_subcommands() {
            page.extend(section(command, subcommand)?.bytes());
        }
    }
    man.render_extra_section(&mut page)?;
    Ok(String::from_utf8(page)?)
}

/// A command's purpose and options, under a heading such as `EXPORT STARTER`.
fn section(parent: &Command, command: &Command) -> Result<String> {
    let mut rendered = Vec::new();
    Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut rendered)?;
    let rendered = String::from_utf8(rendered)?;
    let options = rendered.split_once(".SH OPTIONS\n").map_or("", |(_, options)| options);
    let heading = format!("{} {}", parent.get_name(), command.get_name()).to_uppercase();
    let about = command.get_about().unwrap_or_default();
    Ok(format!(".SH \"{heading}\"\n{about}\n{options}"))
}
