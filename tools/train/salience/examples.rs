//! The training texts, with the share of the score that each sentence should have.

use anyhow::Result;
use rayon::prelude::*;
use summarize::training::salience::{self, Features, OUTPUTS};
use summarize::training::{WordTable, count_words};

use super::overlap::References;
use crate::records::{self, Marks, Record};

/// The texts of a set of this size are shown once in an epoch.
const USUAL_SET_SIZE: f32 = 200.0;
/// A text with junk is also shown with its asides left in, at this share of its frequency. The model
/// of asides was fitted on these texts, and lets more junk through in others.
const ASIDES_FREQUENCY: f32 = 0.5;
/// How much a text with references, and one with marks, counts for a summary and for a brief.
const REFERENCE_WEIGHTS: [f32; OUTPUTS] = [1.0, 0.5];
const MARK_WEIGHTS: [f32; OUTPUTS] = [0.05, 1.0];
/// A target is a sentence's overlap to this power, so that the best few get most of the share.
const SHARPNESS: i32 = 3;
/// What a good sentence is worth beside a key one.
const GOOD_WORTH: f32 = 0.2;
/// A marked sentence's worth is divided by its words to this power.
const LENGTH_POWER: f32 = 0.8;
/// A marked sentence of fewer words is likely a piece of one, and is worth less.
const FEWEST_WORDS: f32 = 8.0;

pub struct Text {
    pub sentences: Vec<Sentence>,
    pub is_marked: bool,
    /// How often it is shown in an epoch.
    pub frequency: f32,
}

pub struct Sentence {
    pub features: Features,
    /// The stems of its words, and of its heading's.
    pub stems: [Vec<u32>; 2],
    /// The model's rows for them.
    pub rows: [Vec<u32>; 2],
    pub is_junk: bool,
    /// These add up to 1 over the text.
    pub target: f32,
}

/// The texts of a set in which some sentence is worth anything.
pub fn read(path: &str) -> Result<Vec<Text>> {
    let records = records::read(path)?;
    // A large set counts for more than a small one, but not in proportion.
    let frequency = (USUAL_SET_SIZE / records.len() as f32).sqrt();
    let views = |record: Record| {
        let view = |has_asides: bool, frequency: f32| {
            let references = References::new(&record.references);
            let sentences = sentences(&record, &references, has_asides)?;
            let is_marked = record.is_marked();
            Some(Text { sentences, is_marked, frequency })
        };
        let whole = (!record.junk.is_empty()).then(|| view(true, frequency * ASIDES_FREQUENCY));
        [view(false, frequency), whole.flatten()]
    };
    Ok(records.into_par_iter().flat_map_iter(views).flatten().collect())
}

fn sentences(record: &Record, references: &References, with_asides: bool) -> Option<Vec<Sentence>> {
    let key = [&record.key[..], &record.outcome].concat();
    let marks = [&key, &record.good, &record.junk].map(|marked| Marks::new(marked));
    let example = |sentence: salience::Sentence| {
        let [is_key, is_good, is_junk] =
            marks.each_ref().map(|marks| record.is_marked() && marks.cover(&sentence.text));
        let words = count_words(&sentence.text) as f32;
        let target = if record.is_marked() {
            let worth = if is_key { 1.0 } else { GOOD_WORTH * f32::from(is_good) };
            worth * (words / FEWEST_WORDS).min(1.0).powi(2)
                / words.max(FEWEST_WORDS).powf(LENGTH_POWER)
        } else {
            references.worth(&sentence.stems, words).powi(SHARPNESS)
        };
        Sentence {
            features: sentence.features,
            stems: [sentence.stems, sentence.heading],
            rows: Default::default(),
            is_junk: is_junk && !is_key && !is_good,
            target,
        }
    };
    let mut sentences: Vec<Sentence> =
        salience::sentences(&record.documents(), with_asides).into_iter().map(example).collect();
    let total: f32 = sentences.iter().map(|sentence| sentence.target).sum();
    sentences.iter_mut().for_each(|sentence| sentence.target /= total);
    (total > 0.0).then_some(sentences)
}

impl Text {
    /// How much it counts for each output.
    pub fn weights(&self) -> [f32; OUTPUTS] {
        if self.is_marked { MARK_WEIGHTS } else { REFERENCE_WEIGHTS }
    }

    pub fn stems(&self) -> Vec<u32> {
        self.sentences.iter().flat_map(Sentence::words).copied().collect()
    }

    /// Finds each word's row.
    pub fn look_up(&mut self, table: WordTable) {
        let rows = |stems: &Vec<u32>| stems.iter().map(|&stem| table.row(stem)).collect();
        self.sentences
            .iter_mut()
            .for_each(|sentence| sentence.rows = sentence.stems.each_ref().map(rows));
    }
}

impl Sentence {
    /// The stems of its words, without those of its heading.
    pub fn words(&self) -> &[u32] {
        &self.stems[0]
    }
}
