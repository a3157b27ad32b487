//! The weights that are being fitted, and their slopes for one text.

use fastrand::Rng;
use summarize::training::salience::{
    ENGLISH_GROUP, FEATURES, HIDDEN, INPUTS, OF_TEXT, OUTPUTS, PHRASES, SUMS, Vector, WIDTH, WORDS,
    WordWeights, Wording, feature_names, inputs,
};
use summarize::training::{add_scaled, dot};

use super::examples::{Sentence, Text};
use super::knob;
use crate::model_file::ModelFile;
use crate::network::Network;
use crate::optimizer::Parameters;

pub struct Model {
    network: Network<HIDDEN, OUTPUTS>,
    vectors: Parameters,
    phrases: Parameters,
    english_features: Vec<usize>,
    k: [f32; 6],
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
        let features = texts.iter().flat_map(|text| &text.sentences).map(|own| &own.features[..]);
        let names = feature_names();
        Self {
            network: Network::new(features, SUMS * WIDTH, knob("ND", 0.3), random),
            vectors: Parameters::random(WORDS * WIDTH, knob("VI", 0.1), knob("VD", 0.5), random),
            phrases: Parameters::new(vec![0.0; PHRASES * OUTPUTS], knob("PD", 0.5)),
            english_features: (0..FEATURES)
                .filter(|&at| names[at].starts_with(ENGLISH_GROUP))
                .collect(),
            k: [
                knob("VR", 1.0),
                knob("PR", 1.0),
                knob("DROP", 0.2),
                knob("MARGIN", 3.0),
                knob("TEXT", 1.0),
                0.0,
            ],
        }
    }

    fn words(&self) -> WordWeights<'_, OUTPUTS> {
        WordWeights {
            vectors: self.vectors.values.as_chunks().0,
            phrases: self.phrases.values.as_chunks().0,
        }
    }

    fn pass(&self, sentence: &Sentence, rows: [Vec<u32>; 2], of_text: Option<Vector>) -> Pass {
        let mut features = sentence.features;
        if of_text.is_none() {
            self.english_features.iter().for_each(|&at| features[at] = 0.0);
        }
        self.network.standardize(&mut features);
        let wording = Wording::new(&rows[0], &rows[1]);
        let (sums, of_phrases) =
            self.words().read(wording, of_text.unwrap_or_default().map(|x| x * self.k[4]));
        let (layers, inputs) = (self.network.layers(), inputs(&features, &sums));
        let hidden = layers.hidden(&inputs);
        let outputs = std::array::from_fn(|own| layers.output(&hidden, own) + of_phrases[own]);
        Pass { rows, inputs, hidden, outputs }
    }

    /// The log-scores of each sentence, read as English or as if in another language.
    pub fn predict(&self, text: &Text, is_english: bool) -> Vec<[f32; OUTPUTS]> {
        let of_text = is_english.then(|| self.words().of_text(&text.stem_shares));
        let rows = |own: &Vec<u32>| if is_english { own.clone() } else { Vec::new() };
        let pass = |own: &Sentence| self.pass(own, [&own.rows, &own.heading].map(rows), of_text);
        text.sentences.iter().map(|own| pass(own).outputs).collect()
    }

    /// Adds the slopes of the cross-entropy between the targets and the softmax of the outputs.
    /// Each sentence of `sample` comes with the number of sentences that it stands for.
    pub fn learn(
        &mut self,
        text: &Text,
        sample: &[(&Sentence, f32)],
        is_english: bool,
        random: &mut Rng,
    ) {
        let of_text = is_english.then(|| self.words().of_text(&text.stem_shares));
        let mut rows = |own: &Vec<u32>| {
            let shown = if is_english { &own[..] } else { &[] };
            shown.iter().map(|&row| if random.f32() < self.k[2] { 0 } else { row }).collect()
        };
        let pass = |&(own, _): &(&Sentence, f32)| {
            self.pass(own, [&own.rows, &own.heading].map(&mut rows), of_text)
        };
        let passes: Vec<Pass> = sample.iter().map(pass).collect();
        let errors: [Vec<f32>; OUTPUTS] = std::array::from_fn(|output| {
            let raised = |(pass, &(own, count)): (&Pass, &(&Sentence, f32))| {
                pass.outputs[output] + count.ln() + self.k[3] * f32::from(own.is_junk)
            };
            let shares = softmax(passes.iter().zip(sample).map(raised).collect());
            let targets = sample.iter().map(|(own, count)| count * own.targets[output]);
            let total: f32 = targets.clone().sum();
            let error =
                |(share, target): (f32, f32)| text.weights[output] * (share * total - target);
            shares.into_iter().zip(targets).map(error).collect()
        });
        let mut text_slopes = [0.0; WIDTH];
        for (number, pass) in passes.iter().enumerate() {
            let errors = errors.each_ref().map(|own| own[number]);
            let slopes = self.network.learn(&pass.inputs, &pass.hidden, errors);
            if is_english {
                add_scaled(&mut text_slopes, &self.learn_words(pass, &slopes, errors), self.k[4]);
            }
        }
        for (row, &share) in self.vectors.slopes.as_chunks_mut().0.iter_mut().zip(&text.stem_shares)
        {
            add_scaled(row, &text_slopes, share);
        }
    }

    /// Gives the slopes of the whole text's sum, which its sentences share.
    fn learn_words(
        &mut self,
        pass: &Pass,
        hidden: &[f32; HIDDEN],
        errors: [f32; OUTPUTS],
    ) -> Vector {
        let weights = &self.network.layers().hidden_weights[FEATURES..];
        let sums: [Vector; SUMS] = std::array::from_fn(|sum| {
            std::array::from_fn(|at| dot(&weights[sum * WIDTH + at], hidden))
        });
        let (vectors, phrases) =
            (self.vectors.slopes.as_chunks_mut().0, self.phrases.slopes.as_chunks_mut().0);
        let wording = Wording::new(&pass.rows[0], &pass.rows[1]);
        wording.for_each_vector(|sum, row, share| add_scaled(&mut vectors[row], &sums[sum], share));
        wording.for_each_phrase(|at, share| add_scaled(&mut phrases[at], &errors, share));
        sums[OF_TEXT]
    }

    pub fn step(&mut self, rate: f32) {
        self.network.parameters.step(rate);
        self.vectors.step(rate * self.k[0]);
        self.phrases.step(rate * self.k[1]);
    }

    pub fn save(&self, file: &mut ModelFile) {
        file.add("words.vector", &[WORDS, WIDTH], &self.vectors.values);
        file.add("phrases.weight", &[PHRASES, OUTPUTS], &self.phrases.values);
        self.network.save(file);
    }
}

pub fn softmax(mut values: Vec<f32>) -> Vec<f32> {
    let highest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = (*value - highest).exp());
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
    values
}
