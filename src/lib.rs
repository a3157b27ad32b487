//! Extractive summaries: the sentences that matter, verbatim, offline and at once.
//!
//! ```
//! let text = "Owls hunt. Rivers flood. Bakers knead. Owls watch rivers while bakers sleep.";
//! assert_eq!(summarize::summarize(text), "Owls hunt.\nOwls watch rivers while bakers sleep.\n");
//! ```
//!
//! A [`Summarizer`] takes settings, and its [`Summary`] has each sentence's offsets and score:
//!
//! ```
//! use summarize::{Document, Length, Summarizer};
//!
//! let document = Document::from_text("Owls hunt. Rivers flood. Owls watch rivers.");
//! let summary = Summarizer::new().length(Length::Sentences(1))?.summarize(&document);
//! let best = summary.sentences().next().unwrap();
//! assert_eq!(&document.text()[best.start..best.end], "Owls watch rivers.");
//! # Ok::<(), summarize::Error>(())
//! ```
//!
//! To ask one text many things, keep an [`Analysis`] of it and pass it [`Options`].
//!
//! [`Document::open`] reads any [`Format`], and a [`DocumentBuilder`] takes text from elsewhere.
//! A [`Report`] is a result to keep or serialize. [`KeywordExtractor`] finds key phrases, and
//! [`Rouge`] scores a summary. Nothing here prints, exits or uses the network.
//!
//! The cargo features `pdf`, `office`, `html`, `mail`, `markdown`, `model`, `packed`, `page` and
//! `tokens` are on by default. What needs one that is off gives [`Error::Unsupported`].
//!
//! Long texts are worked on in the current [rayon](https://docs.rs/rayon) pool. The result never
//! depends on the number of threads.

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod discourse;
mod document;
mod eval;
mod input;
mod keywords;
mod language;
mod options;
mod query;
mod rank;
mod render;
mod report;
mod select;
mod summarizer;
mod support;
mod text;
#[cfg(any(test, feature = "training"))]
#[doc(hidden)]
pub mod training;

pub use analysis::Analysis;
pub use document::{Anchor, Aside, Block, BlockKind, Document, DocumentBuilder};
pub use eval::{Evaluation, KeyphraseScores, Rouge, Score, Statistics};
pub use input::{
    Content, Decoding, Encoding, Format, InputKind, MAX_DOCUMENT_BYTES, RecordFormat, Stream,
    read_bytes,
};
pub use keywords::{DEFAULT_WINDOW, Keyword, KeywordExtractor, Keywords};
pub use language::Language;
pub use options::{Lengths, Options, Pages, PhraseOptions, Ratio, Reading, WordClass};
pub use query::Llm;
#[cfg(feature = "model")]
pub use query::encoder::CrossEncoder;
pub use rank::{Method, Status, Tuning};
pub use render::{
    Layout, OutputFormat, RenderOptions, escape_controls, escape_line, escape_markdown,
};
pub use report::{
    Edge, Extract, Graph, Provenance, Quotation, Quotations, Report, Section, Sentence, Summary,
};
pub use select::{Label, Length, Mode, Order};
pub use summarizer::Summarizer;
pub use support::error::{Error, InvalidText, Result};
pub use text::PartOfSpeech;

/// The top 40% of a plain text by the default method, one sentence a line.
pub fn summarize(text: &str) -> String {
    Summarizer::new().summarize(&Document::from_text(text)).into()
}
