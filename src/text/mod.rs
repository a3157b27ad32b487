//! Documents to an [`Analysis`]: sentences, words with their offsets, terms and languages.

mod analysis;
mod detect;
mod ids;
mod language;
mod lexicon;
mod lists;
mod normalize;
mod profiles;
mod sentences;
mod structure;
mod tagger;
#[cfg(feature = "tokens")]
mod tokens;
mod vocabulary;
mod word_lists;
mod word_table;
mod words;

pub(crate) use analysis::Analysis;
pub(crate) use ids::{SentenceId, TermId, WordId};
pub use language::Language;
pub use lexicon::PartOfSpeech;
pub(crate) use lists::Lists;
pub(crate) use normalize::normalize;
pub(crate) use tagger::{Link, Token, tag};
#[cfg(feature = "tokens")]
pub(crate) use tokens::count_tokens;
pub(crate) use vocabulary::{Offsets, Word, WordSpan};
pub use word_table::WordTable;
pub(crate) use words::{count_words, for_each_word};
