//! What the program in `tools/train` needs to fit the model of asides.

pub use super::features::SENTENCE_FEATURES;
pub use super::model::{FirstPass, HIDDEN, INPUTS, SLOTS, USES, WORDS};

use super::features::Evidence;
use super::model::for_each_use;
use super::signs;
use crate::document::Document;
use crate::language::Language;
use crate::support::features::{write_names, write_values};
use crate::text::{Corpus, SentenceId};

/// A sentence that no format or sure sign settles.
pub struct Example {
    /// As it is written.
    pub text: String,
    /// Those that do not depend on its neighbours.
    pub features: [f32; SENTENCE_FEATURES],
    /// Each word that bears on it: its use, the hash of its stem, and its share.
    pub words: Vec<(usize, u32, f32)>,
}

/// Applies `work` to a document, read in its language or as if in one that the models do not read.
fn with_evidence<R>(
    document: &Document,
    has_words: bool,
    work: impl FnOnce(&Evidence, &Corpus) -> R,
) -> R {
    let documents = [document.clone()].into();
    let mut corpus = Corpus::new(documents, None);
    let known = signs::find(&corpus);
    if !has_words {
        corpus.language = Language::all().last().unwrap_or(Language::ENGLISH);
    }
    work(&Evidence::new(&corpus, &known), &corpus)
}

/// The sentences that the first pass is asked about.
pub fn first_examples(document: &Document, has_words: bool) -> Vec<Example> {
    with_evidence(document, has_words, |evidence, corpus| {
        let hashes = corpus.english_hashes();
        let example = |sentence| {
            let (mut features, mut words) = ([0.0; SENTENCE_FEATURES], Vec::new());
            evidence.describe(sentence, &mut write_values(&mut features));
            for_each_use(evidence, sentence, |using, term, share| {
                words.extend(hashes.get(term).map(|&hash| (using, hash, share)));
            });
            Example { text: corpus.raw(sentence).into(), features, words }
        };
        corpus.sentences().filter(|&sentence| evidence.needs_model(sentence)).map(example).collect()
    })
}

/// The sentences that the second pass is asked about, with its inputs.
pub fn second_examples(
    document: &Document,
    has_words: bool,
    first: FirstPass,
) -> Vec<(String, [f32; INPUTS])> {
    with_evidence(document, has_words, |evidence, corpus| {
        let doubts = corpus.sentences().zip(first.run(evidence, |inputs| *inputs));
        doubts
            .filter_map(|(sentence, inputs)| Some((corpus.raw(sentence).into(), inputs?)))
            .collect()
    })
}

/// The name of each input of the second pass, as `group.name`.
pub fn feature_names() -> Vec<String> {
    let mut names = Vec::new();
    with_evidence(&Document::from_text("Any sentence will do."), true, |evidence, _| {
        let mut add = write_names(&mut names);
        evidence.describe(SentenceId(0), &mut add);
        add("words", &[("sentence", 0.0), ("first", 0.0), ("heading", 0.0)]);
        evidence.describe_context(SentenceId(0), &[0.0; 2], &mut add);
    });
    names
}

#[cfg(test)]
mod tests {
    use super::super::model::{Model, embedded_file};
    use super::*;
    use crate::support::tensors::stored_feature_names;

    #[test]
    fn the_embedded_model_has_the_features_and_shapes_of_the_code() {
        assert_eq!(Model::read(embedded_file()).err(), None);
        assert_eq!(stored_feature_names(embedded_file()), feature_names());
        assert_eq!(feature_names().len(), INPUTS);
    }
}
