//! Documents of several parts, some of which may be unreadable.

use crate::document::{Document, DocumentBuilder};
use crate::support::error::{Error, Result};

/// How many of the unread parts an error names.
const MOST_NAMED_PARTS: usize = 3;

/// Notes that `part` could not be read. Only passing a limit fails the whole document.
#[cfg(feature = "office")]
pub(super) fn note_failure(
    part: &str,
    outcome: Result<()>,
    builder: &mut DocumentBuilder,
) -> Result<()> {
    match outcome {
        Err(error) if !matches!(error, Error::OverLimit { .. }) => {
            builder.omit(format!("{part}: {error}"));
            Ok(())
        }
        outcome => outcome,
    }
}

/// What the body of an office document holds besides text that can be read.
#[cfg(feature = "office")]
#[derive(Default)]
pub(super) struct Unread {
    pub has_text: bool,
    pub has_pictures: bool,
    /// How many there are of each thing, by its name and the reason why it is not read.
    counts: std::collections::BTreeMap<[&'static str; 2], usize>,
}

#[cfg(feature = "office")]
impl Unread {
    pub fn add(&mut self, count: usize, things: &'static str, reason: &'static str) {
        if count > 0 {
            *self.counts.entry([things, reason]).or_default() += count;
        }
    }

    pub fn report(self, builder: &mut DocumentBuilder) {
        if self.has_pictures && !self.has_text {
            builder.omit("the body: it has only pictures");
        }
        for ([things, reason], count) in self.counts {
            builder.omit(format!("{things} ({count}): {reason}"));
        }
    }
}

/// The document, unless all that it held was left out.
pub(super) fn finish(builder: DocumentBuilder) -> Result<Document> {
    let document = builder.finish();
    let omissions = document.omissions();
    if !document.blocks().is_empty() || omissions.is_empty() {
        return Ok(document);
    }
    Err(nothing_read(omissions))
}

pub(super) fn nothing_read(omissions: &[String]) -> Error {
    let (named, others) = omissions.split_at(omissions.len().min(MOST_NAMED_PARTS));
    let more = if others.is_empty() { String::new() } else { format!("; {} more", others.len()) };
    Error::Unreadable(format!("no text could be read ({}{more})", named.join("; ")))
}
