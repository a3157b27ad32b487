//! The kinds of summary.

use serde::{Deserialize, Serialize};

use crate::rank::{Goal, Method};
use crate::support::table::table;

/// The kind of a summary.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Switches", into = "Switches")]
#[non_exhaustive]
pub enum Mode {
    /// The best sentences, each for itself.
    #[default]
    Plain,
    /// A short summary whose sentences stand where they are printed or, with a query, the best
    /// passage or few.
    Brief,
    /// The headings in document order, each with its best sentences.
    Outline,
    /// An outline with the ranking and the length of a brief.
    BriefOutline,
}

/// A mode as options spell it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Switches {
    brief: bool,
    outline: bool,
}

impl Mode {
    /// The mode that `--brief` and `--outline` give.
    pub fn new(brief: bool, outline: bool) -> Self {
        match (brief, outline) {
            (false, false) => Self::Plain,
            (true, false) => Self::Brief,
            (false, true) => Self::Outline,
            (true, true) => Self::BriefOutline,
        }
    }

    /// A brief in place of a plain summary, if one `is_implied`, as by a question.
    pub(crate) fn briefly(self, is_implied: bool) -> Self {
        if is_implied && self == Self::Plain { Self::Brief } else { self }
    }

    pub(crate) fn is_brief(self) -> bool {
        matches!(self, Self::Brief | Self::BriefOutline)
    }

    pub(crate) fn is_outline(self) -> bool {
        matches!(self, Self::Outline | Self::BriefOutline)
    }

    /// Whether a sentence of a conversation is printed after its speaker.
    pub(crate) fn names_speakers(self) -> bool {
        self.is_brief()
    }

    pub(crate) fn default_method(self) -> Method {
        if self == Self::Plain { Method::default() } else { Method::Salience }
    }

    pub(crate) fn goal(self) -> Goal {
        if self.is_brief() { Goal::Inform } else { Goal::Resemble }
    }
}

impl From<Switches> for Mode {
    fn from(Switches { brief, outline }: Switches) -> Self {
        Self::new(brief, outline)
    }
}

impl From<Mode> for Switches {
    fn from(mode: Mode) -> Self {
        Self { brief: mode.is_brief(), outline: mode.is_outline() }
    }
}

table! {
    /// The order in which a summary gives its sentences.
    pub enum Order("order");

    Document "document" "As they stand in the text";
    Rank "rank" "The best first";
}
