//! Fits the model of outcomes, claims and corrections on documents in which those are marked.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use summarize::training::stance::{OUTPUTS, SLOTS, sentences};
use summarize::training::{add_scaled, sigmoid};

use crate::model_file::ModelFile;
use crate::optimizer::{Parameters, Schedule};
use crate::records::{self, Marks, Record};

const EPOCHS: usize = 12;
const RATE: f32 = 0.02;
const DECAY: f32 = 0.1;
const BATCH_DOCUMENTS: usize = 8;
/// A correction is learned only if it comes within this many sentences of its claim.
const CORRECTION_REACH: usize = 3;

struct Sentence {
    features: Vec<(usize, f32)>,
    /// Whether it is the outcome, a claim, and a correction.
    marks: [bool; OUTPUTS],
}

pub fn fit(sets: &[String]) -> Result<ModelFile> {
    let mut documents = Vec::new();
    for path in sets {
        // Only the records with questions were searched for outcomes and traps.
        let records =
            records::read(path)?.into_par_iter().filter(|record| !record.questions.is_empty());
        documents.par_extend(records.filter_map(|record| examples(&record)));
    }
    let mut weights = Parameters::new(vec![0.0; SLOTS * OUTPUTS], DECAY);
    let mut schedule = Schedule::new(RATE, EPOCHS * documents.len().div_ceil(BATCH_DOCUMENTS));
    let mut random = Rng::with_seed(1);
    for _ in 0..EPOCHS {
        random.shuffle(&mut documents);
        for batch in documents.chunks(BATCH_DOCUMENTS) {
            batch.iter().for_each(|document| learn(&mut weights, document));
            weights.step(schedule.next_rate());
        }
    }
    let mut file = ModelFile::new(Vec::new());
    file.add("weights", &[SLOTS, OUTPUTS], &weights.values);
    Ok(file)
}

fn examples(record: &Record) -> Option<Vec<Sentence>> {
    let (texts, features): (Vec<String>, Vec<_>) =
        sentences(record.documents().pop()?).into_iter().unzip();
    let outcome = Marks::new(&record.outcome);
    let mut marks: Vec<_> = texts.iter().map(|text| [outcome.cover(text), false, false]).collect();
    for trap in &record.traps {
        let (claim, unless) =
            (Marks::new(std::slice::from_ref(&trap.claim)), Marks::new(&trap.unless));
        for at in (0..texts.len()).filter(|&at| claim.cover(&texts[at])) {
            marks[at][1] = true;
            for later in (at + 1..texts.len()).take(CORRECTION_REACH) {
                marks[later][2] |= unless.cover(&texts[later]);
            }
        }
    }
    // An outcome that is not among the sentences would teach that the document has none.
    let is_sound = record.outcome.is_empty() || marks.iter().any(|marks| marks[0]);
    is_sound.then(|| {
        features
            .into_iter()
            .zip(marks)
            .map(|(features, marks)| Sentence { features, marks })
            .collect()
    })
}

/// The outcome's loss is that of a softmax over the sentences and "none", and the others' logistic.
fn learn(weights: &mut Parameters, document: &[Sentence]) {
    let log_odds = |sentence: &Sentence| {
        let (mut sums, rows) = ([0.0; OUTPUTS], weights.values.as_chunks().0);
        sentence
            .features
            .iter()
            .for_each(|&(slot, value)| add_scaled(&mut sums, &rows[slot], value));
        sums
    };
    let outputs: Vec<[f32; OUTPUTS]> = document.iter().map(log_odds).collect();
    let total = 1.0 + outputs.iter().map(|output| output[0].exp()).sum::<f32>();
    let outcomes = document.iter().filter(|sentence| sentence.marks[0]).count().max(1) as f32;
    let gradients = weights.gradients.as_chunks_mut().0;
    for (sentence, output) in document.iter().zip(outputs) {
        let wanted = sentence.marks.map(f32::from);
        let errors = [
            output[0].exp() / total - wanted[0] / outcomes,
            sigmoid(output[1]) - wanted[1],
            sigmoid(output[2]) - wanted[2],
        ];
        sentence
            .features
            .iter()
            .for_each(|&(slot, value)| add_scaled(&mut gradients[slot], &errors, value));
    }
}
