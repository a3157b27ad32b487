//! Fits the salience model.
//!
//!     cargo run --release --example train -- data/salience.safetensors SET.jsonl...
//!
//! A record has a `text` or `texts`, and `references`. The same sets give the same model.

mod fit;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use safetensors::tensor::{Dtype, TensorView};
use serde::Deserialize;
use summarize::training::{FEATURES_KEY, Features, TENSORS, feature_names, sentences};
use summarize::{Document, Language, Rouge};

/// A target is a sentence's worth to this power, so that the best few get most of the share.
const SHARPNESS: f32 = 2.5;
/// How much shared words count beside shared pairs.
const WORD_WEIGHT: f32 = 0.3;
/// Added to each sentence's length, so that a short one does not win by one lucky pair.
const LENGTH_OFFSET: f32 = 8.0;
/// The documents of a set of this size have a weight of 1.
const USUAL_SET_SIZE: f32 = 200.0;

#[derive(Deserialize)]
struct Record {
    text: Option<String>,
    #[serde(default)]
    texts: Vec<String>,
    references: Vec<String>,
}

/// One document's sentences.
pub struct Example {
    features: Vec<Features>,
    /// The share of the score that each should have.
    targets: Vec<f32>,
    weight: f32,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (output, sets) = arguments.split_first().context("usage: train MODEL SET.jsonl...")?;
    let mut examples = Vec::new();
    for path in sets {
        examples.extend(read_set(path).with_context(|| path.clone())?);
    }
    ensure!(!examples.is_empty(), "no document shares a word with its references");
    let values = fit::fit(&mut examples);
    let mut tensors = Vec::new();
    for ((name, shape), values) in TENSORS.into_iter().zip(&values) {
        tensors
            .push((name, TensorView::new(Dtype::F32, shape.into(), bytemuck::cast_slice(values))?));
    }
    let metadata = [(FEATURES_KEY.into(), feature_names().join(" "))].into_iter().collect();
    Ok(std::fs::write(output, safetensors::serialize(tensors, Some(metadata))?)?)
}

fn read_set(path: &str) -> Result<Vec<Example>> {
    let text = std::fs::read_to_string(path)?;
    let records = serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<Result<Vec<Record>, _>>()?;
    // A large set counts for more than a small one, but not in proportion.
    let weight = (USUAL_SET_SIZE / records.len() as f32).sqrt();
    Ok(records.into_par_iter().filter_map(|record| example(record, weight)).collect())
}

fn example(record: Record, weight: f32) -> Option<Example> {
    let documents: Vec<Document> =
        record.text.into_iter().chain(record.texts).map(Document::from_text).collect();
    let (texts, features): (Vec<&str>, Vec<Features>) = sentences(&documents).into_iter().unzip();
    let mut targets: Vec<f32> =
        texts.iter().map(|text| worth(text, &record.references).powf(SHARPNESS)).collect();
    let total: f32 = targets.iter().sum();
    targets.iter_mut().for_each(|target| *target /= total);
    (total > 0.0 && targets.len() > 1).then_some(Example { features, targets, weight })
}

/// How much of the references a sentence holds, for the words that it takes of a budget.
fn worth(sentence: &str, references: &[String]) -> f32 {
    let words: Vec<&str> = sentence.split_whitespace().collect();
    let rouge = Rouge::new(&words.join(" "), references, Language::ENGLISH);
    (rouge.rouge2.recall as f32 + WORD_WEIGHT * rouge.rouge1.recall as f32)
        / (words.len() as f32 + LENGTH_OFFSET)
}
