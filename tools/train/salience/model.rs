//! The weights that are being fitted, and their gradients for one text.

use fastrand::Rng;
use summarize::training::salience::{
    ENGLISH_GROUP, FEATURES, Features, HIDDEN, INPUTS, OUTPUTS, PHRASES, SUMS, TIES_GROUP, WIDTH,
    WORDS, WordWeights, Wording, feature_names, inputs,
};
use summarize::training::{WordTable, add_scaled, dot};

use super::examples::{Sentence, Text};
use crate::model_file::ModelFile;
use crate::network::Network;
use crate::optimizer::Parameters;

const NETWORK_DECAY: f32 = 0.2;
const VECTOR_DECAY: f32 = 2.5;
const PHRASE_DECAY: f32 = 0.5;
/// The weights of words move this many times as fast as the network's.
const WORD_RATE_FACTOR: f32 = 2.0;
/// The width of the range that the first vectors are drawn from.
const VECTOR_SPREAD: f32 = 0.1;
/// The share of words that are shown as unknown, so that no sentence is learned by heart.
const WORD_DROPOUT: f32 = 0.3;
const TRANSLATED_DROPOUT: f32 = 0.5;
/// Junk is judged as if its log-score were this much higher, which pushes it far down.
const JUNK_MARGIN: f32 = 3.0;

pub struct Model {
    network: Network<HIDDEN, OUTPUTS>,
    vectors: Parameters,
    phrases: Parameters,
    english_features: Vec<usize>,
    tie_features: Vec<usize>,
}

/// How a text is shown, so that the model learns each case that it will meet.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    AsWritten,
    /// Without English cues, and with as many words lost as a translation loses.
    Translated,
    /// As in a language that the model does not read.
    WithoutWords,
}

/// One sentence's way through the network.
struct Pass {
    /// The rows of the words that it was shown with, and of its heading's.
    rows: [Vec<u32>; 2],
    inputs: [f32; INPUTS],
    hidden: [f32; HIDDEN],
    outputs: [f32; OUTPUTS],
}

impl Model {
    pub fn new(texts: &[&Text], random: &mut Rng) -> Self {
        let features =
            texts.iter().flat_map(|text| &text.sentences).map(|sentence| &sentence.features[..]);
        let names = feature_names();
        let group = |group| (0..FEATURES).filter(|&at| names[at].starts_with(group)).collect();
        Self {
            network: Network::new(features, SUMS * WIDTH, NETWORK_DECAY, random),
            vectors: Parameters::random(WORDS * WIDTH, VECTOR_SPREAD, VECTOR_DECAY, random),
            phrases: Parameters::new(vec![0.0; PHRASES * OUTPUTS], PHRASE_DECAY),
            english_features: group(ENGLISH_GROUP),
            tie_features: group(TIES_GROUP),
        }
    }

    /// Adds the gradients of the cross-entropy between the targets and the softmax of the outputs.
    /// Each sentence of `sample` comes with the number of sentences that it stands for.
    pub fn learn(
        &mut self,
        sample: &[(&Sentence, f32)],
        weights: [f32; OUTPUTS],
        view: View,
        random: &mut Rng,
    ) {
        let dropout = if view == View::Translated { TRANSLATED_DROPOUT } else { WORD_DROPOUT };
        let mut hide = |&row: &u32| if random.f32() < dropout { WordTable::UNKNOWN } else { row };
        let pass = |&(sentence, _): &(&Sentence, f32)| {
            let (mut features, mut rows) = (sentence.features, <[Vec<u32>; 2]>::default());
            if view != View::AsWritten {
                self.english_features.iter().for_each(|&at| features[at] = 0.0);
            }
            if view == View::WithoutWords {
                self.tie_features.iter().for_each(|&at| features[at] = 0.0);
            } else {
                rows = sentence.rows.each_ref().map(|rows| rows.iter().map(&mut hide).collect());
            }
            self.pass(features, rows)
        };
        let passes: Vec<Pass> = sample.iter().map(pass).collect();
        let shares: [Vec<f32>; OUTPUTS] = std::array::from_fn(|output| {
            let raised = |(pass, &(sentence, count)): (&Pass, &(&Sentence, f32))| {
                pass.outputs[output] + count.ln() + JUNK_MARGIN * f32::from(sentence.is_junk)
            };
            softmax(passes.iter().zip(sample).map(raised).collect())
        });
        let targets = sample.iter().map(|(sentence, count)| count * sentence.target);
        let total: f32 = targets.clone().sum();
        for (number, (pass, target)) in passes.iter().zip(targets).enumerate() {
            let errors = std::array::from_fn(|output| {
                weights[output] * (shares[output][number] * total - target)
            });
            let gradients = self.network.learn(&pass.inputs, &pass.hidden, errors);
            if view != View::WithoutWords {
                self.learn_words(pass, &gradients, errors);
            }
        }
    }

    pub fn step(&mut self, rate: f32) {
        self.network.parameters.step(rate);
        self.vectors.step(rate * WORD_RATE_FACTOR);
        self.phrases.step(rate * WORD_RATE_FACTOR);
    }

    pub fn save(&self, file: &mut ModelFile) {
        file.add("words.vector", &[WORDS, WIDTH], &self.vectors.values);
        file.add("phrases.weight", &[PHRASES, OUTPUTS], &self.phrases.values);
        self.network.save(file);
    }

    fn pass(&self, mut features: Features, rows: [Vec<u32>; 2]) -> Pass {
        self.network.standardize(&mut features);
        let words = WordWeights::<OUTPUTS> {
            vectors: self.vectors.values.as_chunks().0,
            phrases: self.phrases.values.as_chunks().0,
        };
        let (sums, of_phrases) = words.read(Wording::new(&rows[0], &rows[1]));
        let (layers, inputs) = (self.network.layers(), inputs(&features, &sums));
        let hidden = layers.hidden(&inputs);
        let outputs =
            std::array::from_fn(|output| layers.output(&hidden, output) + of_phrases[output]);
        Pass { rows, inputs, hidden, outputs }
    }

    fn learn_words(
        &mut self,
        pass: &Pass,
        hidden_gradients: &[f32; HIDDEN],
        errors: [f32; OUTPUTS],
    ) {
        let weights = &self.network.layers().hidden_weights[FEATURES..];
        let sums: [[f32; WIDTH]; SUMS] = std::array::from_fn(|sum| {
            std::array::from_fn(|at| dot(&weights[sum * WIDTH + at], hidden_gradients))
        });
        let vectors = self.vectors.gradients.as_chunks_mut().0;
        let phrases = self.phrases.gradients.as_chunks_mut().0;
        let wording = Wording::new(&pass.rows[0], &pass.rows[1]);
        wording.for_each_vector(|sum, row, share| add_scaled(&mut vectors[row], &sums[sum], share));
        wording.for_each_phrase(|at, share| add_scaled(&mut phrases[at], &errors, share));
    }
}

fn softmax(mut values: Vec<f32>) -> Vec<f32> {
    let highest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = (*value - highest).exp());
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
    values
}
