//! Fits the model of asides on documents whose junk is marked.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use summarize::Document;
use summarize::training::asides::{
    FirstPass, HIDDEN, INPUTS, SENTENCE_FEATURES, SLOTS, USES, WORDS, feature_names,
    first_examples, second_examples,
};
use summarize::training::{WordTable, dot, sigmoid};

use crate::model_file::ModelFile;
use crate::network::Network;
use crate::optimizer::{Parameters, Schedule};
use crate::records::{self, Marks};

/// The second pass is fitted on what first passes make of documents that they were not fitted on.
const FOLDS: usize = 4;
const EPOCHS: usize = 6;
const BATCH: usize = 128;
const FIRST_RATE: f32 = 0.02;
const SECOND_RATE: f32 = 0.005;
const WORD_DECAY: f32 = 0.08;
const NETWORK_DECAY: f32 = 0.1;
/// Setting a key sentence aside is this much worse than any other mistake.
const KEY_WEIGHT: f32 = 3.0;
/// Each document is also shown as if in a language that the models do not read, with this weight.
const FOREIGN_WEIGHT: f32 = 0.3;
/// The sentences of a longer document count for less.
const USUAL_SENTENCES: f32 = 150.0;

struct Marked {
    document: Document,
    junk: Marks,
    wanted: Marks,
}

#[derive(Clone, Copy)]
struct Target {
    is_junk: bool,
    weight: f32,
}

struct FirstExample {
    features: [f32; SENTENCE_FEATURES],
    words: Vec<(usize, u32, f32)>,
    target: Target,
}

struct First {
    words: Vec<f32>,
    weights: Vec<f32>,
}

impl Marked {
    fn target(&self, sentence: &str, has_words: bool) -> Target {
        let is_wanted = self.wanted.cover(sentence);
        let sentences = self.document.text().matches(['.', '\n']).count() as f32;
        let weight = (USUAL_SENTENCES / sentences).sqrt().min(1.0)
            * if is_wanted { KEY_WEIGHT } else { 1.0 }
            * if has_words { 1.0 } else { FOREIGN_WEIGHT };
        Target { is_junk: !is_wanted && self.junk.cover(sentence), weight }
    }

    fn first_examples(&self) -> Vec<FirstExample> {
        let examples = |has_words| {
            first_examples(&self.document, has_words).into_iter().map(move |example| FirstExample {
                target: self.target(&example.text, has_words),
                features: example.features,
                words: example.words,
            })
        };
        examples(true).chain(examples(false)).collect()
    }
}

impl Target {
    fn error(self, log_odds: f32) -> f32 {
        self.weight * (sigmoid(log_odds) - f32::from(self.is_junk))
    }
}

pub fn fit(sets: &[String]) -> Result<ModelFile> {
    let mut marked = Vec::new();
    for path in sets {
        for record in records::read(path)? {
            let (junk, wanted) = (
                Marks::new(&record.junk),
                Marks::new(&[&record.key[..], &record.good, &record.outcome].concat()),
            );
            marked.extend(record.documents().pop().map(|document| Marked {
                document,
                junk,
                wanted,
            }));
        }
    }
    let examples: Vec<Vec<FirstExample>> = marked.par_iter().map(Marked::first_examples).collect();
    let stems = |document: &Vec<FirstExample>| {
        document.iter().flat_map(|example| &example.words).map(|word| word.1).collect()
    };
    let slots = WordTable::build(&records::commonest(examples.iter().map(stems), WORDS - 1), SLOTS);
    let table = WordTable(&slots);

    // The last fold leaves nothing out.
    let without = |fold: usize| {
        let documents = examples.iter().enumerate().filter(|(number, _)| number % FOLDS != fold);
        fit_first(documents.flat_map(|(_, examples)| examples).collect(), table)
    };
    let firsts: Vec<First> = (0..=FOLDS).into_par_iter().map(without).collect();
    let seconds = |(number, marked): (usize, &Marked)| {
        let First { words, weights } = &firsts[number % FOLDS];
        let first = FirstPass { table, words: words.as_chunks().0, weights };
        let examples = |has_words| {
            let found = second_examples(&marked.document, has_words, first).into_iter();
            found.map(move |(text, inputs)| (inputs, marked.target(&text, has_words)))
        };
        examples(true).chain(examples(false)).collect::<Vec<_>>()
    };
    let seconds: Vec<Vec<_>> = marked.par_iter().enumerate().map(seconds).collect();

    let mut file = ModelFile::new(feature_names());
    file.add("words.table", &[SLOTS, 2], slots.as_flattened());
    file.add("words.weight", &[WORDS, USES], &firsts[FOLDS].words);
    file.add("first.weight", &[SENTENCE_FEATURES + 1], &firsts[FOLDS].weights);
    fit_second(seconds.concat()).save(&mut file);
    Ok(file)
}

fn fit_first(mut examples: Vec<&FirstExample>, table: WordTable) -> First {
    let mut words = Parameters::new(vec![0.0; WORDS * USES], WORD_DECAY);
    let mut weights = Parameters::new(vec![0.0; SENTENCE_FEATURES + 1], 0.0);
    let mut schedule = Schedule::new(FIRST_RATE, EPOCHS * examples.len().div_ceil(BATCH));
    let mut random = Rng::with_seed(1);
    for _ in 0..EPOCHS {
        random.shuffle(&mut examples);
        for batch in examples.chunks(BATCH) {
            for example in batch {
                let rows = example
                    .words
                    .iter()
                    .map(|&(using, stem, share)| (table.row(stem), using, share));
                let known = rows.filter(|&(row, ..)| row != WordTable::UNKNOWN);
                let uses = known.map(|(row, using, share)| (row as usize * USES + using, share));
                let of_words: f32 = uses.clone().map(|(at, share)| share * words.values[at]).sum();
                let (of_features, bias) = weights.values.split_at(SENTENCE_FEATURES);
                let error =
                    example.target.error(dot(&example.features, of_features) + of_words + bias[0]);
                uses.for_each(|(at, share)| words.gradients[at] += error * share);
                let inputs = example.features.iter().chain(&[1.0]);
                weights
                    .gradients
                    .iter_mut()
                    .zip(inputs)
                    .for_each(|(gradient, input)| *gradient += error * input);
            }
            let rate = schedule.next_rate();
            words.step(rate);
            weights.step(rate);
        }
    }
    First { words: words.values, weights: weights.values }
}

fn fit_second(mut examples: Vec<([f32; INPUTS], Target)>) -> Network<HIDDEN> {
    let mut random = Rng::with_seed(1);
    let mut network =
        Network::new(examples.iter().map(|(inputs, _)| &inputs[..]), 0, NETWORK_DECAY, &mut random);
    examples.iter_mut().for_each(|(inputs, _)| network.standardize(inputs));
    let mut schedule = Schedule::new(SECOND_RATE, 2 * EPOCHS * examples.len().div_ceil(BATCH));
    for _ in 0..2 * EPOCHS {
        random.shuffle(&mut examples);
        for batch in examples.chunks(BATCH) {
            for (inputs, target) in batch {
                let (log_odds, hidden) = network.layers().forward(inputs);
                network.learn(inputs, &hidden, [target.error(log_odds)]);
            }
            network.parameters.step(schedule.next_rate());
        }
    }
    network
}
