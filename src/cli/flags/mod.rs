//! The command line. Only this module knows of clap.

mod definitions;
mod generate;
mod mistakes;
mod resolve;

use std::env;
use std::ffi::OsString;

use clap::Parser;

pub use definitions::DEFAULT_TIMEOUT_SECONDS;

use super::request::Request;
use crate::{Error, Options};

/// Prints the help, or what the parser refuses, and ends the process there.
pub fn parse_or_exit(arguments: impl IntoIterator<Item = OsString>) -> anyhow::Result<Request> {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    if matches!(&arguments[..], [_, only] if only == "-h") {
        return Ok(Request::Print(short_help()));
    }
    let cli = definitions::Cli::parse_from(&arguments);
    if cli.command.is_none() {
        mistakes::check(&cli.summary, &arguments)?;
    }
    cli.resolve()
}

/// What a newcomer needs, on one screen.
pub fn short_help() -> String {
    include_str!("short_help.txt").replace("{examples}", definitions::EXAMPLES)
}

/// Takes the method from `SUMMARIZE_METHOD`, unless `options` name one or ask for a brief: what is
/// given for one run counts for more than a standing preference.
///
/// # Errors
/// If that is no method's name.
pub fn prefer_method_of_environment(options: &mut Options) -> Result<(), Error> {
    // An empty variable is how a shell unsets one for a single command.
    let name = env::var_os("SUMMARIZE_METHOD").filter(|name| !name.is_empty());
    if let Some(name) = name
        .filter(|_| options.method.is_none() && !options.mode.is_brief() && options.llm.is_none())
    {
        let method = name.to_string_lossy().parse();
        options.method =
            Some(method.map_err(|error| Error::Setting(format!("SUMMARIZE_METHOD: {error}")))?);
    }
    Ok(())
}
