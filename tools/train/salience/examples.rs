//! The training texts, with the share of the score that each sentence should have.

use anyhow::Result;
use rayon::prelude::*;
use summarize::training::WordTable;
use summarize::training::salience::{self, Features, OUTPUTS, text_shares};

use super::knob;
use super::overlap::References;
use crate::records::{self, Marks, Record};

/// The documents of a set of this size have a weight of 1.
const USUAL_SET_SIZE: f32 = 200.0;

pub struct Text {
    /// The number of its set, and its own within that.
    pub set: usize,
    pub number: usize,
    pub sentences: Vec<Sentence>,
    pub references: References,
    pub is_marked: bool,
    pub has_asides: bool,
    /// How often it is shown in an epoch.
    pub frequency: f32,
    /// How much it counts for each output.
    pub weights: [f32; OUTPUTS],
    /// The share of each common stem in the whole text.
    pub stem_shares: Vec<f32>,
}

pub struct Sentence {
    pub features: Features,
    pub stems: Vec<u32>,
    /// The model's rows for its words and its heading's.
    pub rows: Vec<u32>,
    pub heading: Vec<u32>,
    pub is_key: bool,
    pub is_junk: bool,
    /// For each output, these add up to 1 over the text.
    pub targets: [f32; OUTPUTS],
}

pub fn read(set: usize, path: &str) -> Result<Vec<Text>> {
    let records = records::read(path)?;
    // A large set counts for more than a small one, but not in proportion.
    let weight = (USUAL_SET_SIZE / records.len() as f32).powf(knob("SETPOW", 0.5));
    let texts = |(number, record): (usize, Record)| {
        let views: &[bool] = if record.junk.is_empty() || knob("ASIDES", 0.5) == 0.0 {
            &[false]
        } else {
            &[false, true]
        };
        let text = |&has_asides: &bool| {
            let weight = weight * if has_asides { knob("ASIDES", 0.5) } else { 1.0 };
            Some(Text { set, number, ..Text::new(&record, has_asides, weight)? })
        };
        views.iter().filter_map(text).collect::<Vec<_>>()
    };
    Ok(records.into_par_iter().enumerate().flat_map_iter(texts).collect())
}

impl Text {
    /// None if no sentence is better than another.
    fn new(record: &Record, has_asides: bool, weight: f32) -> Option<Self> {
        let (documents, is_marked) = (record.documents(), !record.key.is_empty());
        let references = References::new(&record.references);
        let [key, good, junk] =
            [&record.key, &record.good, &record.junk].map(|own| Marks::new(own));
        let (sharp, goodw, lenpow) = (knob("SHARP", 2.5), knob("GOOD", 0.3), knob("LENPOW", 0.5));
        let sentence = |own: salience::Sentence| {
            let [is_key, is_good, is_junk] =
                [&key, &good, &junk].map(|marks| is_marked && marks.cover(own.text));
            let words = own.text.split_whitespace().count() as f32;
            let of_overlap = references.worth(&own.stems, words).powf(sharp);
            let of_marks = if is_key { 1.0 } else { goodw * f32::from(is_good) };
            let of_marks = of_marks * (words / 8.0).min(1.0).powi(2) / words.max(8.0).powf(lenpow);
            Sentence {
                features: own.features,
                rows: Vec::new(),
                stems: own.stems,
                heading: own.heading,
                is_key,
                is_junk: is_junk && !is_key && !is_good,
                targets: [if is_marked { of_marks } else { of_overlap }; OUTPUTS],
            }
        };
        let mut sentences: Vec<Sentence> =
            salience::sentences(&documents, has_asides).into_iter().map(sentence).collect();
        let total: f32 = sentences.iter().map(|own| own.targets[0]).sum();
        sentences.iter_mut().flat_map(|own| &mut own.targets).for_each(|target| *target /= total);
        let shares =
            if is_marked { [knob("MS", 0.3), knob("MB", 1.0)] } else { [1.0, knob("OB", 0.3)] };
        (total > 0.0 && sentences.len() > 1).then(|| Self {
            set: 0,
            number: 0,
            sentences,
            references,
            is_marked,
            has_asides,
            frequency: weight,
            weights: shares,
            stem_shares: Vec::new(),
        })
    }

    pub fn stems(&self) -> Vec<u32> {
        self.sentences.iter().flat_map(|own| &own.stems).copied().collect()
    }

    /// Finds each word's row.
    pub fn look_up(&mut self, table: WordTable) {
        for sentence in &mut self.sentences {
            sentence.rows = sentence.stems.iter().map(|&stem| table.row(stem)).collect();
            sentence.heading.iter_mut().for_each(|stem| *stem = table.row(*stem));
        }
        self.stem_shares = text_shares(self.sentences.iter().flat_map(|own| &own.rows).copied());
    }
}
