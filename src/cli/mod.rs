//! The command: flags to a `Request`, and that to output. Nothing outside this module prints,
//! exits or uses the network.
//!
//! What is public here is for the Python module, and is no part of the stable API.

mod batch;
mod eval;
mod flags;
mod input;
mod llm;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "model")]
pub mod model;
mod output;
mod request;
mod system;
mod task;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::Result;

pub use flags::{DEFAULT_TIMEOUT_SECONDS, prefer_method_of_environment};
pub use system::threads::{STACK_BYTES, count as thread_count};

use output::{Answer, Outcome, Progress, Sink, complain};
use request::{Request, Work};

/// Runs the command, as the owner of the process. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> Outcome {
    system::prepare();
    let ran = system::catch_panic(|| Ok(flags::parse_or_exit(arguments).and_then(carry_out)));
    let (error, outcome) = match ran {
        Ok(Ok(outcome)) => return outcome,
        Ok(Err(error)) => (error, Outcome::BadUsage),
        Err(error) => (error, Outcome::InputFailed),
    };
    complain(format_args!("{error:#}"));
    outcome
}

/// An error here is bad usage: nothing has been read yet.
fn carry_out(request: Request) -> Result<Outcome> {
    match request {
        Request::Print(text) => {
            let mut sink = Sink::new(None, Progress::default());
            sink.accept(vec![Answer::body(text)]);
            Ok(sink.finish())
        }
        #[cfg(feature = "mcp")]
        Request::Serve(folders) => mcp::serve(&folders),
        #[cfg(not(feature = "mcp"))]
        Request::Serve(folders) => {
            anyhow::bail!("{folders:?} cannot be served: {}", crate::Error::missing_feature("mcp"))
        }
        Request::Read(inputs, _) if inputs.paths.is_empty() && io::stdin().is_terminal() => {
            eprint!("{}", flags::short_help());
            Ok(Outcome::BadUsage)
        }
        Request::Read(inputs, work) => match *work {
            Work::Answer(task) => task::run(task, &inputs),
            Work::Score(scoring) => Ok(eval::score_summary(&scoring, &inputs)),
            Work::Compare(trial) => eval::compare_methods(&trial, &inputs),
        },
    }
}
