//! Fits the salience model on texts with reference summaries, and on texts with marked sentences.

mod examples;
mod model;
mod overlap;

use anyhow::{Result, ensure};
use fastrand::Rng;
use summarize::training::WordTable;
use summarize::training::salience::{FEATURES, SLOTS, WORDS, feature_names};

use crate::model_file::ModelFile;
use crate::optimizer::Schedule;
use crate::records;
use examples::{Sentence, Text};
use model::{Model, View};

const EPOCHS: usize = 16;
const RATE: f32 = 0.003;
const BATCH_TEXTS: usize = 16;
/// The share of texts that are shown as if translated, and the share that are shown without words.
const FOREIGN_SHARE: f32 = 0.15;
/// About so many sentences of a text are looked at in one step.
const SAMPLE_SENTENCES: f32 = 40.0;

pub fn fit(sets: &[String]) -> Result<ModelFile> {
    let mut texts = Vec::new();
    for path in sets {
        texts.extend(examples::read(path)?);
    }
    ensure!(!texts.is_empty(), "no text has a key sentence, or a word of its references");
    let slots =
        WordTable::build(&records::commonest(texts.iter().map(Text::stems), WORDS - 1), SLOTS);
    texts.iter_mut().for_each(|text| text.look_up(WordTable(&slots)));

    let model = fit_weights(&texts.iter().collect::<Vec<_>>());

    let mut file = ModelFile::new(feature_names());
    file.add("words.table", &[SLOTS, 2], slots.as_flattened());
    for (name, further) in
        [("input.lowest", f32::min as fn(f32, f32) -> f32), ("input.highest", f32::max)]
    {
        let mut bounds = [0.0; FEATURES];
        for sentence in texts.iter().flat_map(|text| &text.sentences) {
            bounds = std::array::from_fn(|at| further(bounds[at], sentence.features[at]));
        }
        file.add(name, &[FEATURES], &bounds);
    }
    model.save(&mut file);
    Ok(file)
}

fn fit_weights(texts: &[&Text]) -> Model {
    let mut random = Rng::with_seed(1);
    let mut model = Model::new(texts, &mut random);
    // Showing a text less often, rather than with less weight, saves time.
    let mut shown = Vec::new();
    for _ in 0..EPOCHS {
        let start = shown.len();
        for &text in texts {
            shown.extend(std::iter::repeat_n(text, (text.frequency + random.f32()) as usize));
        }
        random.shuffle(&mut shown[start..]);
    }
    let mut schedule = Schedule::new(RATE, shown.len().div_ceil(BATCH_TEXTS));
    for batch in shown.chunks(BATCH_TEXTS) {
        for text in batch {
            let view = match (random.f32() / FOREIGN_SHARE) as usize {
                0 => View::WithoutWords,
                1 => View::Translated,
                _ => View::AsWritten,
            };
            model.learn(&sample(text, &mut random), text.weights(), view, &mut random);
        }
        model.step(schedule.next_rate());
    }
    model
}

/// Some sentences of a text, the best most surely, each with the number that it stands for.
fn sample<'a>(text: &'a Text, random: &mut Rng) -> Vec<(&'a Sentence, f32)> {
    let even_share = (text.sentences.len() as f32).recip();
    let draw = |sentence: &'a Sentence| {
        let share = even_share * (1.0 + f32::from(sentence.is_junk)) + sentence.target / 2.0;
        let chance = (SAMPLE_SENTENCES * share).min(1.0);
        (random.f32() < chance).then_some((sentence, chance.recip()))
    };
    text.sentences.iter().filter_map(draw).collect()
}
