//! What can go wrong, in words that a user can act on.

/// A result whose failure is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input could not be read or a setting was refused. Match on the variant, not the message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The input is past one of the stated limits.
    #[error("{what} is over the limit of {limit}")]
    OverLimit {
        /// What was measured.
        what: &'static str,
        /// The limit, with its unit.
        limit: String,
    },
    /// The bytes are not text in the encoding that they were read in.
    #[error("not valid {} text at line {}", .0.encoding, .0.line)]
    Encoding(InvalidText),
    /// The text holds a NUL.
    #[error("binary data, not text (it holds a NUL character)")]
    Binary,
    /// The bytes are no text as they were read, but look like text in another encoding.
    #[error("{cause}; {remedy}")]
    OtherEncoding {
        /// [`Self::Encoding`] or [`Self::Binary`].
        cause: Box<Self>,
        /// What to try.
        remedy: &'static str,
    },
    /// The file is damaged or cut off, as its parser describes.
    #[error("damaged or cut off: {0}")]
    Damaged(String),
    /// The file needs a password or a key.
    #[error("{0}")]
    Encrypted(String),
    /// The file is whole but gives no text, as a scan does.
    #[error("{0}")]
    Unreadable(String),
    /// The file is of another format than was named, or of one that this build does not read.
    #[error("{0}")]
    Unsupported(String),
    /// The document lacks the section or the pages that were asked for.
    #[error("{0}")]
    NotFound(String),
    /// A model is missing, damaged or of a kind that cannot be run.
    #[error("{0}")]
    Model(String),
    /// The language model failed, or its reply chose nothing.
    #[error("the language model failed: {0}")]
    Llm(String),
    /// A setting is out of range, or a name is unknown.
    #[error("{0}")]
    Setting(String),
}

/// Where bytes stop being text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidText {
    /// The name of the encoding that they were read in.
    pub encoding: &'static str,
    /// The line of the first invalid byte, from 1.
    pub line: usize,
}

impl Error {
    pub(crate) fn missing_feature(feature: &str) -> Self {
        Self::Unsupported(format!("this build lacks the cargo feature {feature:?}"))
    }

    pub(crate) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}
