//! The command line. Only this module knows of clap.

mod definitions;
mod generate;
mod resolve;
mod values;

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};

use super::request::Request;
use definitions::Cli;

pub fn parse() -> Result<Request> {
    let matches = Cli::command().get_matches();
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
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
