//! The manual page and the completions, from the command line's definition.

use anyhow::Result;
use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;

use super::definitions::{Cli, EXAMPLES};

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
    Skill,
}

pub fn render(what: Generated) -> Result<String> {
    let (mut command, mut out) = (Cli::command(), Vec::new());
    let shell = match what {
        Generated::Man => return manual(command),
        Generated::Skill => return Ok(include_str!("../../../data/skill.md").into()),
        Generated::Bash => Shell::Bash,
        Generated::Zsh => Shell::Zsh,
        Generated::Fish => Shell::Fish,
        Generated::Powershell => Shell::PowerShell,
    };
    clap_complete::generate(shell, &mut command, "summarize", &mut out);
    Ok(String::from_utf8(out)?)
}

/// One page for the command and its subcommands.
fn manual(mut command: clap::Command) -> Result<String> {
    command.build();
    let (man, mut out) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut out)?;
    man.render_name_section(&mut out)?;
    man.render_synopsis_section(&mut out)?;
    man.render_description_section(&mut out)?;
    let examples = EXAMPLES.lines().skip(1).map(|line| line.trim().replace('-', "\\-") + "\n");
    out.extend(format!(".SH EXAMPLES\n.nf\n{}.fi\n", examples.collect::<String>()).bytes());
    man.render_options_section(&mut out)?;
    let mut page = String::from_utf8(out)?;
    for subcommand in command.get_subcommands() {
        let (man, mut out) = (Man::new(subcommand.clone()), Vec::new());
        man.render_synopsis_section(&mut out)?;
        man.render_description_section(&mut out)?;
        man.render_options_section(&mut out)?;
        page += &format!(".SH \"SUMMARIZE {}\"\n", subcommand.get_name().to_uppercase());
        page += &String::from_utf8(out)?.replace(".SH ", ".SS ");
    }
    Ok(format!(
        "{page}.SH \"EXIT STATUS\"\n{}\n",
        command.get_after_long_help().unwrap_or_default()
    ))
}
