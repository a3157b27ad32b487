//! The model of asides. A linear first pass weighs each sentence's form, place and words. Where
//! that raises any doubt, a small network looks again, with the first pass's view of the neighbours.

use std::sync::LazyLock;

use super::features::{CONTEXT_FEATURES, Evidence, SENTENCE_FEATURES};
use crate::support::features::write_values;
use crate::support::id::Id;
use crate::support::network::{Layers, dot, sigmoid};
use crate::support::tensors::{Tensors, embedded};
use crate::text::{SentenceId, WordTable};

/// The slots of the table of stems.
pub const SLOTS: usize = 8192;
/// The rows of word weights, with that of the unknown stem.
pub const WORDS: usize = 4096;
/// A word has a weight in a sentence, as its first word, and in the heading above it.
pub const USES: usize = 3;
/// The second pass has the first's features, its sum for each use of words, and the context.
pub const INPUTS: usize = SENTENCE_FEATURES + USES + CONTEXT_FEATURES;
/// The width of its hidden layer.
pub const HIDDEN: usize = 16;
/// A sentence with a lower probability from the first pass is body, and skips the second.
const SECOND_PASS_THRESHOLD: f32 = 0.08;
const MOST_HEADING_WORDS: usize = 6;

pub(super) fn embedded_file() -> &'static [u8] {
    embedded!("asides.safetensors")
}

/// The weights of the first pass.
#[derive(Clone, Copy)]
pub struct FirstPass<'a> {
    /// The row of each stem in `words`.
    pub table: WordTable<'a>,
    /// Each stem's weight in each of its uses.
    pub words: &'a [[f32; USES]],
    /// One for each feature, then the bias.
    pub weights: &'a [f32],
}

pub(super) struct Model<'a> {
    first: FirstPass<'a>,
    second: Layers<'a, HIDDEN>,
}

/// Calls `add` for each word of a sentence, for its first word, and for the words of its heading.
/// The arguments are which of those three uses it is, the term, and the weight of the use.
#[inline(always)]
pub(super) fn for_each_use(
    evidence: &Evidence,
    sentence: SentenceId,
    mut add: impl FnMut(usize, usize, f32),
) {
    let corpus = evidence.corpus;
    let share = |words: usize| (words as f32 + 1.0).sqrt().recip();
    let word_share = share(corpus.word_ids(sentence).len());
    corpus.words(sentence).for_each(|word| add(0, word.term.index(), word_share));
    corpus.words(sentence).take(1).for_each(|word| add(1, word.term.index(), 1.0));
    if let Some(heading) = evidence.places.of(sentence).heading {
        let heading_share = share(corpus.word_ids(heading).len().pow(2));
        let words = corpus.words(heading).take(MOST_HEADING_WORDS);
        words.for_each(|word| add(2, word.term.index(), heading_share));
    }
}

impl FirstPass<'_> {
    /// The log-odds of a sentence, from its own features and its sums of words.
    pub fn log_odds(&self, inputs: &[f32; INPUTS]) -> f32 {
        let words: f32 = inputs[SENTENCE_FEATURES..][..USES].iter().sum();
        dot(&inputs[..SENTENCE_FEATURES], &self.weights[..SENTENCE_FEATURES])
            + words
            + self.weights[SENTENCE_FEATURES]
    }

    /// Runs the first pass, and then `second_pass` on the inputs of each sentence that it doubts.
    pub(super) fn run<R: Send>(
        &self,
        evidence: &Evidence,
        second_pass: impl Fn(&[f32; INPUTS]) -> R + Sync + Send,
    ) -> Vec<Option<R>> {
        let corpus = evidence.corpus;
        let of_terms: Vec<[f32; USES]> =
            self.table.rows(corpus).into_iter().map(|row| self.words[row as usize]).collect();
        let first_inputs = |sentence: SentenceId| {
            let mut inputs = [0.0; INPUTS];
            evidence.describe(sentence, &mut write_values(&mut inputs));
            let mut sums = [0.0; USES];
            for_each_use(evidence, sentence, |using, term, share| {
                sums[using] += share * of_terms[term][using]
            });
            inputs[SENTENCE_FEATURES..][..USES].copy_from_slice(&sums);
            inputs
        };
        let probabilities = corpus.map_sentences(|sentence| match evidence.needs_model(sentence) {
            true => sigmoid(self.log_odds(&first_inputs(sentence))),
            false => f32::from(evidence.known[sentence].is_some()),
        });
        let mut sums = vec![0.0];
        sums.extend(probabilities.iter().scan(0.0, |sum, &first| {
            *sum += f64::from(first);
            Some(*sum)
        }));
        corpus.map_sentences(|sentence| {
            (probabilities[sentence] >= SECOND_PASS_THRESHOLD && evidence.needs_model(sentence))
                .then(|| {
                    let mut inputs = first_inputs(sentence);
                    evidence.describe_context(
                        sentence,
                        &sums,
                        &mut write_values(&mut inputs[SENTENCE_FEATURES + USES..]),
                    );
                    second_pass(&inputs)
                })
        })
    }
}

impl<'a> Model<'a> {
    pub fn embedded() -> &'static Model<'static> {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::read(embedded_file()).expect("a test holds the model's file to the code")
        });
        &MODEL
    }

    pub fn read(file: &'a [u8]) -> Result<Self, String> {
        let tensors = Tensors::new(file)?;
        let first = FirstPass {
            table: WordTable(tensors.get::<u32>("words.table", &[SLOTS, 2])?.as_chunks().0),
            words: tensors.get("words.weight", &[WORDS, USES])?.as_chunks().0,
            weights: tensors.get("first.weight", &[SENTENCE_FEATURES + 1])?,
        };
        Ok(Self { first, second: Layers::read(&tensors, INPUTS)? })
    }

    /// For each sentence, the probability that it is an aside; 0 if it is known to be one.
    pub fn probabilities(&self, evidence: &Evidence) -> Vec<f32> {
        let doubts = self.first.run(evidence, |inputs| sigmoid(self.second.forward(inputs).0));
        doubts.into_iter().map(Option::unwrap_or_default).collect()
    }
}
