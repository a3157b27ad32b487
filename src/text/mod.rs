//! Documents to a [`Corpus`]: sentences, words, terms and languages.

mod corpus;
mod detect;
mod lexicon;
mod normalize;
mod sentences;
mod structure;
mod tagger;
#[cfg(feature = "tokens")]
mod tokens;
pub(crate) mod translations;
mod vectors;
mod vocabulary;
mod word_table;
mod words;

pub(crate) use corpus::{Corpus, SentenceId, WrittenWord, is_verdict};
pub use lexicon::PartOfSpeech;
pub(crate) use normalize::normalize;
pub(crate) use structure::{Place, Places};
pub(crate) use tagger::{Link, Token};
#[cfg(feature = "tokens")]
pub(crate) use tokens::count_tokens;
pub(crate) use vectors::{DIMENSIONS, WordVector};
pub(crate) use vocabulary::{TermId, Word, WordId};
pub use word_table::WordTable;
pub use words::count_words;
pub(crate) use words::{for_each_word, is_name};
