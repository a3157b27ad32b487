//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write as _};

use crate::escape_line;

/// Writes `summarize: message` to standard error.
pub fn complain(message: impl Display) {
    let line = format!("summarize: {}\n", escape_line(&message.to_string()));
    // There is nowhere left to report a failure to report.
    let _ = io::stderr().write_all(line.as_bytes());
}
