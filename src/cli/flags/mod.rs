//! The command line. Only this module knows of clap.

mod definitions;
mod generate;
#[cfg(feature = "model")]
mod last_model;
mod resolve;
mod values;

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use super::request::Request;
use definitions::Cli;

/// Prints the help, or what the parser refuses, and ends the process there.
pub fn parse_or_exit(arguments: impl IntoIterator<Item = OsString>) -> Result<Request> {
    resolve(&Cli::command().get_matches_from(arguments))
}

/// Prints nothing. An error lacks the parser's lines on usage, which suit only a shell.
pub fn parse(flags: Vec<OsString>) -> Result<Request> {
    let matches = Cli::command().no_binary_name(true).try_get_matches_from(flags);
    resolve(&matches.map_err(|error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next();
        anyhow!("{}", cause.unwrap_or_default().trim_end().replace("\n  ", " "))
    })?)
}

fn resolve(matches: &ArgMatches) -> Result<Request> {
    let mut cli = Cli::from_arg_matches(matches)?;
    let is_chosen = match matches.value_source("method") {
        Some(ValueSource::CommandLine) => true,
        // What is typed for this run counts for more than a standing preference.
        Some(ValueSource::EnvVariable) => {
            let mut values = matches.get_raw("method").into_iter().flatten();
            !cli.summary.brief && values.any(|name| !name.is_empty())
        }
        _ => false,
    };
    cli.summary.method.take_if(|_| !is_chosen);
    // A model in an alias or the environment must not break the runs that ask no question.
    let is_idle = !cli.summary.has_query();
    cli.summary.model.take_if(|model| is_idle || model.is_empty());
    cli.resolve()
}
