//! Documents to a [`Corpus`]: sentences, words with their offsets, terms and languages.

mod corpus;
mod detect;
mod ids;
mod lexicon;
mod normalize;
mod sentences;
mod structure;
mod tagger;
#[cfg(feature = "tokens")]
mod tokens;
mod vocabulary;
mod word_table;
mod words;

pub(crate) use corpus::Corpus;
pub(crate) use ids::{SentenceId, TermId, WordId};
pub use lexicon::PartOfSpeech;
pub(crate) use normalize::normalize;
pub(crate) use tagger::{Link, Token, tag};
#[cfg(feature = "tokens")]
pub(crate) use tokens::count_tokens;
pub(crate) use vocabulary::{Offsets, Word, WordSpan};
pub use word_table::WordTable;
pub(crate) use words::{count_words, for_each_word};
