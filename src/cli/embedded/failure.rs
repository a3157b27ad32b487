//! The command's message, with a kind that a program can tell apart.

use std::io;

use crate::Error;
use crate::cli::input::Remedied;

#[derive(Debug)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

/// Most are the variants of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    Usage,
    Model,
    MissingFile,
    Io,
    Encoding,
    Damaged,
    Encrypted,
    Unsupported,
    OverLimit,
    NotFound,
    /// Any other fault of an input.
    Input,
}

impl Failure {
    pub(super) fn of_flags(error: &anyhow::Error) -> Self {
        let kind = match error.downcast_ref() {
            Some(Error::Model(_)) => FailureKind::Model,
            _ => FailureKind::Usage,
        };
        Self { kind, message: format!("{error:#}") }
    }

    pub(super) fn of_input(error: &anyhow::Error) -> Self {
        let remedied = || error.downcast_ref::<Remedied>().map(|remedied| &remedied.error);
        let kind = match error.downcast_ref::<Error>().or_else(remedied) {
            Some(Error::Io(error)) => kind_of_io(error),
            Some(Error::Encoding(_) | Error::Binary) => FailureKind::Encoding,
            Some(Error::Damaged(_)) => FailureKind::Damaged,
            Some(Error::Encrypted(_)) => FailureKind::Encrypted,
            Some(Error::Unsupported(_) | Error::Unreadable(_)) => FailureKind::Unsupported,
            Some(Error::OverLimit { .. }) => FailureKind::OverLimit,
            Some(Error::NotFound(_)) => FailureKind::NotFound,
            Some(Error::Model(_)) => FailureKind::Model,
            Some(Error::Setting(_)) => FailureKind::Usage,
            None => error.downcast_ref().map_or(FailureKind::Input, kind_of_io),
        };
        Self { kind, message: format!("{error:#}") }
    }
}

fn kind_of_io(error: &io::Error) -> FailureKind {
    match (error.kind(), error.raw_os_error()) {
        (io::ErrorKind::NotFound, _) => FailureKind::MissingFile,
        (_, Some(_)) => FailureKind::Io,
        // Only unpacking fails without the system's help.
        (_, None) => FailureKind::Damaged,
    }
}
