//! Everything that a caller can ask for, and the one check of it.

mod lengths;
mod phrases;
mod reading;

use serde::{Deserialize, Serialize};

pub use lengths::{Lengths, Ratio};
pub use phrases::{PhraseOptions, WordClass};
pub use reading::{Pages, Reading};

use crate::input::Decoding;
use crate::query::Llm;
#[cfg(feature = "model")]
use crate::query::encoder::CrossEncoder;
use crate::rank::{Criteria, Method, Tuning};
use crate::render::OutputFormat;
use crate::select::{Length, Mode, Order};
use crate::support::error::{Error, Result};

/// What to ask of an [`Analysis`](crate::Analysis). The command and the Python module both fill
/// this. Serialized, it is one flat object whose keys are the command's flags.
///
/// ```
/// use summarize::{Length, Mode, Options};
///
/// let options: Options = serde_json::from_str(r#"{"brief": true, "words": 50}"#)?;
/// assert_eq!((options.mode, options.length), (Mode::Brief, Some(Length::Words(50))));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// The kind of summary.
    #[serde(flatten)]
    pub mode: Mode,
    /// How much to keep. By default the mode decides, or else the method.
    #[serde(flatten, with = "lengths")]
    pub length: Option<Length>,
    /// How sentences are scored. By default the mode decides.
    pub method: Option<Method>,
    /// The thresholds and the damping factor.
    #[serde(flatten)]
    pub tuning: Tuning,
    /// A question or a topic, whose matches come first.
    pub query: Option<String>,
    /// A model that reorders the best candidates for the query.
    #[cfg(feature = "model")]
    #[serde(skip)]
    pub model: Option<CrossEncoder>,
    /// A chat model that chooses the sentences. It implies a brief, unless the mode is an outline.
    #[serde(skip)]
    pub llm: Option<Llm>,
    /// The order of the chosen sentences.
    pub order: Order,
    /// How many sentences are added on each side of a chosen one.
    pub context: usize,
    /// Whether each sentence ends with its place.
    pub cite: bool,
    /// The format that the summary is for. A budget counts what text and Markdown add.
    pub format: OutputFormat,
    /// Whether a report lists every sentence, aside and heading, and not only the chosen ones.
    pub all: bool,
    /// Where [`Analysis::extract`](crate::Analysis::extract) starts: a byte offset, or a citation
    /// such as `line 88`.
    pub start: Option<String>,
    /// How bytes become a document.
    #[serde(flatten)]
    pub decoding: Decoding,
    /// Which text of a document is read, and in what language.
    #[serde(flatten)]
    pub reading: Reading,
    /// What counts as a key phrase.
    #[serde(flatten)]
    pub phrases: PhraseOptions,
}

impl Options {
    /// Checks each value, and that they go together.
    ///
    /// # Errors
    /// [`Error::Setting`] with the first fault, or [`Error::Unsupported`] for a length in tokens
    /// if that cargo feature is off.
    pub fn validate(&self) -> Result<()> {
        let is_contents = self.mode.is_outline() && self.length == Some(Length::Sentences(0));
        self.length.filter(|_| !is_contents).map(Length::checked).transpose()?;
        self.tuning.checked()?;
        self.phrases.extractor()?;
        let fault = if self.reading.sections.iter().any(|text| text.trim().is_empty()) {
            "--section needs some words of a heading"
        } else if self.mode.is_outline() && self.order == Order::Rank {
            "an outline is in the document's order; leave out --outline or --order rank"
        } else if self.cite && self.format == OutputFormat::Dot {
            "a graph shows no citations; leave out --cite, or use another --format"
        } else {
            return Ok(());
        };
        Err(Error::Setting(fault.into()))
    }

    pub(crate) fn criteria(&self) -> Criteria {
        let mode = self.mode.briefly(self.llm.is_some());
        Criteria {
            method: self.method.unwrap_or(mode.default_method()),
            tuning: self.tuning,
            goal: mode.goal(),
        }
    }
}
