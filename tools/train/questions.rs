//! Fitting the model of questions: of a question's candidates, those that answer should come first,
//! and asked of another text, none should seem to answer.

use std::cell::LazyCell;

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use summarize::training::questions::{Features, HIDDEN, StandIn, Text, Wording, feature_names};

use crate::model_file::ModelFile;
use crate::network::Network;
use crate::optimizer::Schedule;
use crate::records::{self, Question, Record, letters_and_digits};

const SEED: u64 = 1;
const EPOCHS: usize = 5;
const BATCH_QUESTIONS: usize = 16;
const HIGHEST_RATE: f32 = 0.004;
const DECAY: f32 = 0.3;
/// A marked question is most like a user's, and counts this many times.
const MARKED_USES: usize = 3;
/// The public sets' questions were written with the text in view, and a user's are not. So each is
/// asked again with this share of its terms replaced, by near words of English or of the text.
const REWORDED_SHARE: f32 = 0.5;
const NEAREST_COMMON_WORDS: usize = 256;
const NEAREST_WORDS_OF_TEXT: usize = 6;
/// The share of questions that are also asked as in a language without vectors.
const SHARE_WITHOUT_VECTORS: f32 = 0.2;
/// The share of questions that are also asked of the next text of their set.
const UNANSWERED_SHARE: f32 = 0.2;
/// The share of questions that are also asked of a few sentences, as of a note or a retrieved
/// passage. Those are around the answer, or around a sentence that only looks like one.
const EXCERPT_SHARE: f32 = 0.5;
const EXCERPT_ANSWERED_SHARE: f32 = 0.6;
const MOST_EXCERPT_DOUBLINGS: f32 = 4.5;
/// This much of the loss asks that every answering sentence score well, and not only the likeliest.
const EVEN_SHARE: f32 = 0.25;
/// A shorter sentence may be part of a long answer by chance.
const SHORTEST_PART: usize = 25;
/// An answer that is in more candidates than this, such as a hero's name, teaches little.
const MOST_ANSWERING: usize = 6;

/// A question's candidates, and whether each answers it.
type Example = Vec<(Features, bool)>;

pub fn fit(sets: &[String]) -> Result<ModelFile> {
    let mut random = Rng::with_seed(SEED);
    let mut examples = examples(sets)?;
    let inputs = examples.iter().flatten().map(|(features, _)| &features[..]);
    let mut network = Network::<HIDDEN>::new(inputs, 0, DECAY, &mut random);
    examples.iter_mut().flatten().for_each(|(features, _)| network.standardize(features));

    let steps = EPOCHS * examples.len().div_ceil(BATCH_QUESTIONS);
    let mut schedule = Schedule::new(HIGHEST_RATE, steps);
    for epoch in 1..=EPOCHS {
        random.shuffle(&mut examples);
        let mut loss = 0.0;
        for batch in examples.chunks(BATCH_QUESTIONS) {
            loss += batch.iter().map(|example| learn(&mut network, example)).sum::<f32>();
            network.parameters.step(schedule.next_rate());
        }
        let count = examples.len();
        eprintln!("epoch {epoch}: loss {:.3} on {count} questions", loss / count as f32);
    }
    let mut file = ModelFile::new(feature_names());
    network.save(&mut file);
    Ok(file)
}

fn examples(sets: &[String]) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let sets = sets.iter().map(|set| records::read(set)).collect::<Result<Vec<_>>>()?;
    for (set, records) in (0..).zip(&sets) {
        let neighbours =
            records.par_iter().enumerate().filter(|(_, record)| !record.questions.is_empty());
        examples.par_extend(neighbours.flat_map_iter(|(number, record)| {
            let next = &records[(number + 1) % records.len()];
            examples_of(record, next, &mut Rng::with_seed(set << 32 | number as u64))
        }));
    }
    Ok(examples)
}

fn examples_of(record: &Record, next: &Record, random: &mut Rng) -> Vec<Example> {
    let (text, mut examples) = (Text::new(&record.documents()), Vec::new());
    let other = LazyCell::new(|| Text::new(&next.documents()));
    for question in &record.questions {
        let uses = if record.is_marked() { MARKED_USES } else { 1 };
        let original = example(&text, question, Wording::Original);
        examples.extend(std::iter::repeat_n(original, uses).flatten());
        if random.f32() < SHARE_WITHOUT_VECTORS {
            examples.extend(example(&text, question, Wording::WithoutVectors));
        }
        if random.f32() < EXCERPT_SHARE {
            examples.extend(example_of_excerpt(&text, question, random));
        }
        // The marked questions are in everyday words as they are, and some have no answer.
        if record.is_marked() {
            continue;
        }
        let stand_in = if random.bool() { common_word } else { word_of_text };
        let mut choose = || (random.f32() < REWORDED_SHARE).then(|| stand_in(random));
        examples.extend(example(&text, question, Wording::Reworded(&mut choose)));
        if random.f32() < UNANSWERED_SHARE {
            let candidates = other.candidates(&question.query, Wording::Original);
            examples.push(candidates.into_iter().map(|(_, features)| (features, false)).collect());
        }
    }
    examples
}

/// Each doubling of the distance is as likely as the last.
fn common_word(random: &mut Rng) -> StandIn {
    let nearest = 1 << random.u32(1..=NEAREST_COMMON_WORDS.ilog2());
    StandIn::Common(random.usize(..nearest))
}

fn word_of_text(random: &mut Rng) -> StandIn {
    StandIn::OfText(random.usize(..NEAREST_WORDS_OF_TEXT))
}

fn example(text: &Text, question: &Question, wording: Wording) -> Option<Example> {
    let example = labelled(text, question, wording);
    let answering = example.iter().filter(|&&(_, answers)| answers).count();
    (question.answers.is_empty() || (1..=MOST_ANSWERING).contains(&answering)).then_some(example)
}

fn example_of_excerpt(text: &Text, question: &Question, random: &mut Rng) -> Option<Example> {
    let is_answered = !question.answers.is_empty() && random.f32() < EXCERPT_ANSWERED_SHARE;
    let mut centres = text.candidates(&question.query, Wording::Original);
    centres.retain(|(sentence, _)| answers(sentence, question) == is_answered);
    // The first feature is the coverage of the question.
    let likeness = |features: &Features| features[0] * random.f32();
    let likenesses = centres.iter().map(|(_, features)| features).map(likeness);
    let (centre, _) = centres.iter().zip(likenesses).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let count = (random.f32() * MOST_EXCERPT_DOUBLINGS).exp2() as usize;
    let excerpt = text.excerpt(centre.0, random.usize(..count), count);
    Some(labelled(&excerpt, question, Wording::Original)).filter(|example| !example.is_empty())
}

fn labelled(text: &Text, question: &Question, wording: Wording) -> Example {
    let candidates = text.candidates(&question.query, wording).into_iter();
    candidates.map(|(sentence, features)| (features, answers(sentence, question))).collect()
}

fn answers(sentence: &str, question: &Question) -> bool {
    let letters = letters_and_digits(sentence);
    let is_part = |answer: &String| letters.len() >= SHORTEST_PART && answer.contains(&letters);
    let mut answers = question.answers.iter().map(|answer| letters_and_digits(answer));
    answers.any(|answer| letters.contains(&answer) || is_part(&answer))
}

/// Adds the gradients of the loss, and returns the loss: the negative log of the answers' share of a
/// softmax over the candidates. "No answer" takes part in the softmax with log-odds of 0.
fn learn(network: &mut Network<HIDDEN>, example: &Example) -> f32 {
    let passes: Vec<_> =
        example.iter().map(|(features, _)| network.layers().forward(features)).collect();
    let highest = passes.iter().map(|pass| pass.0).fold(0.0, f32::max);
    let odds: Vec<f32> = passes.iter().map(|pass| (pass.0 - highest).exp()).collect();
    let of_none = (-highest).exp();
    let total = of_none + odds.iter().sum::<f32>();
    let of_answers =
        example.iter().zip(&odds).filter(|(candidate, _)| candidate.1).map(|(_, odds)| *odds);
    let count = of_answers.clone().count() as f32;
    let of_answers = of_answers.reduce(|a, b| a + b).unwrap_or(of_none).max(f32::MIN_POSITIVE);
    for (((features, answers), (_, hidden)), odds) in example.iter().zip(&passes).zip(odds) {
        let share = || (1.0 - EVEN_SHARE) * odds / of_answers + EVEN_SHARE / count;
        let wanted = if *answers { share() } else { 0.0 };
        network.learn(features, hidden, [odds / total - wanted]);
    }
    (total / of_answers).ln()
}
