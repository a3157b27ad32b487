//! Fits the salience model on texts with reference summaries, and on texts with marked sentences.

mod examples;
mod model;
mod overlap;
mod report;

use anyhow::{Result, ensure};
use fastrand::Rng;
use summarize::training::WordTable;
use summarize::training::salience::{FEATURES, SLOTS, WORDS, feature_names};

use crate::model_file::ModelFile;
use crate::optimizer::Schedule;
use crate::records;
use examples::{Sentence, Text};
use model::Model;

const TEXTS_A_STEP: usize = 16;
/// The share of texts that are shown without their words and English cues, as other languages are.
const FOREIGN_SHARE: f32 = 0.25;
/// About so many sentences of a text are looked at in one step.
const SAMPLE_SENTENCES: f32 = 40.0;

pub fn knob(name: &str, usual: f32) -> f32 {
    std::env::var(name).map_or(usual, |own| own.parse().unwrap())
}

pub fn fit(sets: &[String]) -> Result<ModelFile> {
    let mut texts = Vec::new();
    for (set, path) in sets.iter().enumerate() {
        texts.extend(examples::read(set, path)?);
    }
    ensure!(!texts.is_empty(), "no text has a key sentence, or a word of its references");
    let slots =
        WordTable::build(&records::commonest(texts.iter().map(Text::stems), WORDS - 1), SLOTS);
    texts.iter_mut().for_each(|text| text.look_up(WordTable(&slots)));
    eprintln!("read");

    let hold = knob("HOLD", 0.0) > 0.0;
    let (unseen, seen): (Vec<&Text>, Vec<&Text>) =
        texts.iter().partition(|own| hold && own.number % 4 == 0);
    let model = descend(&seen);
    if hold {
        report::print(&model, &unseen, sets);
    }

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

fn descend(texts: &[&Text]) -> Model {
    let mut random = Rng::with_seed(knob("SEED", 1.0) as u64);
    let mut model = Model::new(texts, &mut random);
    // A text is shown as often as its weight says, which spends no time on those that hardly count.
    let mut shown = Vec::new();
    for _ in 0..knob("EPOCHS", 8.0) as usize {
        let start = shown.len();
        for &text in texts {
            shown.extend(std::iter::repeat_n(text, (text.frequency + random.f32()) as usize));
        }
        random.shuffle(&mut shown[start..]);
    }
    let mut schedule = Schedule::new(knob("RATE", 0.004), shown.len().div_ceil(TEXTS_A_STEP));
    for batch in shown.chunks(TEXTS_A_STEP) {
        for text in batch {
            let (sample, is_english) = (sample(text, &mut random), random.f32() >= FOREIGN_SHARE);
            model.learn(text, &sample, is_english, &mut random);
        }
        model.step(schedule.next_rate());
    }
    model
}

/// Some sentences of a text, the best most surely, each with the number that it stands for.
fn sample<'a>(text: &'a Text, random: &mut Rng) -> Vec<(&'a Sentence, f32)> {
    let even_share = (text.sentences.len() as f32).recip();
    let draw = |own: &'a Sentence| {
        let share = even_share * (1.0 + f32::from(own.is_junk)) + own.targets[0] / 2.0;
        let chance = (SAMPLE_SENTENCES * share).min(1.0);
        (random.f32() < chance).then_some((own, chance.recip()))
    };
    text.sentences.iter().filter_map(draw).collect()
}
