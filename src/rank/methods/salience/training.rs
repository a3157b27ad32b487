//! What the program in `tools/train` needs to fit the model.

pub use super::features::{ENGLISH_GROUP, FEATURES, Features, TIES_GROUP};
pub use super::network::{HIDDEN, INPUTS, OUTPUTS, Output, inputs};
pub use super::words::{PHRASES, SLOTS, SUMS, WIDTH, WORDS, WordWeights, Wording};

use super::features::Evidence;
use crate::discourse::{Discourse, analyse};
use crate::document::Document;
use crate::language::Language;
use crate::rank::ranker::Context;
use crate::rank::{Criteria, Goal, Method, Rankings, Tuning};
use crate::support::features::write_names;
use crate::text::{Corpus, SentenceId};

/// Under a method that keeps duplicates, every sentence is an example.
const UNPRUNED: Criteria =
    Criteria { method: Method::Lead, tuning: Tuning::DEFAULT, goal: Goal::Resemble };

/// A sentence of the body.
pub struct Sentence {
    /// As it is written.
    pub text: String,
    /// What the network is told besides its words.
    pub features: Features,
    /// The hash of each word's stem.
    pub stems: Vec<u32>,
    /// Those of the heading above it.
    pub heading: Vec<u32>,
}

/// The sentences of documents that are read together.
pub fn sentences(documents: &[Document], with_asides: bool) -> Vec<Sentence> {
    let analyse = if with_asides { Corpus::new } else { analyse };
    let corpus = analyse(documents.into(), None);
    let rankings = Rankings::new(Discourse::new(corpus));
    let context = Context::new(&rankings, UNPRUNED);
    let (corpus, evidence) = (context.corpus, Evidence::new(&context));
    let stems = stems_of(corpus);
    let sentence = |span| Sentence {
        text: corpus.raw(span).into(),
        features: evidence.features(span),
        stems: stems(span),
        heading: evidence.places[span].heading.map(&stems).unwrap_or_default(),
    };
    corpus.sentences().map(sentence).collect()
}

/// The hash of each word's stem in an English text.
pub fn stems(text: &str) -> Vec<u32> {
    let documents = [Document::from_text(text)];
    let corpus = Corpus::new(documents.into(), Some(Language::ENGLISH));
    corpus.reading_order().iter().copied().flat_map(stems_of(&corpus)).collect()
}

fn stems_of(corpus: &Corpus) -> impl Fn(SentenceId) -> Vec<u32> {
    let hashes = corpus.english_hashes();
    move |span| {
        corpus.words(span).filter_map(|word| hashes.get(word.term.0 as usize).copied()).collect()
    }
}

/// The name of each feature, as `group.name`.
pub fn feature_names() -> Vec<String> {
    let (documents, mut names) = ([Document::from_text("Any sentence will do.")], Vec::new());
    let corpus = Corpus::new(documents.into(), Some(Language::ENGLISH));
    Evidence::new(&Context::new(&Rankings::new(Discourse::new(corpus)), UNPRUNED))
        .describe(SentenceId(0), &mut write_names(&mut names));
    names
}

#[cfg(test)]
mod tests {
    use super::super::network::{Network, embedded_file};
    use super::*;
    use crate::support::tensors::stored_feature_names;

    #[test]
    fn the_embedded_model_has_the_features_and_shapes_of_the_code() {
        assert_eq!(Network::read(embedded_file()).err(), None);
        assert_eq!(stored_feature_names(embedded_file()), feature_names());
        assert_eq!(feature_names().len(), FEATURES);
    }

    #[test]
    fn a_tensor_of_another_shape_is_refused() {
        let mut file = embedded_file().to_vec();
        let (shape, turned) = (format!("[{INPUTS},{HIDDEN}]"), format!("[{HIDDEN},{INPUTS}]"));
        let at = memchr::memmem::find(&file, shape.as_bytes()).unwrap();
        file[at..at + shape.len()].copy_from_slice(turned.as_bytes());
        assert!(Network::read(&file).err().unwrap().starts_with("hidden.weight is"));
    }
}
