//! Fitting the model of questions: of a question's candidates, those that answer should come first,
//! and asked of another text, none should seem to answer.

use std::iter::repeat_n;

use anyhow::Result;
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
/// The sets' questions were written with the text in view, and a user's are not. So each is asked
/// twice more with this share of its terms replaced: by near words of English, and by
/// near words of the text.
const REWORDED_SHARE: f32 = 0.5;
const NEAREST_COMMON_WORDS: usize = 256;
const NEAREST_WORDS_OF_TEXT: usize = 6;
/// The share of questions that are also asked as in a language without vectors.
const SHARE_WITHOUT_VECTORS: f32 = 0.3;
/// The share of questions that are also asked of the next text of their set.
const UNANSWERED_SHARE: f32 = 0.4;
/// This much of the loss asks that every answering sentence score well, and not only the likeliest.
const EVEN_SHARE: f32 = 0.25;
/// A shorter sentence may be part of a long answer by chance.
const SHORTEST_PART: usize = 25;
/// An answer that is in more candidates than this, such as a hero's name, teaches little.
const MOST_ANSWERING: usize = 6;

/// A question's candidates, and whether each answers it.
type Example = Vec<(Features, bool)>;

pub fn fit(sets: &[String]) -> Result<ModelFile> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut examples = examples(sets, &mut random)?;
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

fn examples(sets: &[String], random: &mut fastrand::Rng) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let sets = sets.iter().map(|set| records::read(set)).collect::<Result<Vec<_>>>()?;
    let size =
        |set: &Vec<Record>| set.iter().map(|record| record.questions.len()).sum::<usize>().max(1);
    let largest = sets.iter().map(size).max().unwrap_or(1);
    // A small set is gone through more often, or the model would not learn its kind of text.
    let rounds = sets.iter().flat_map(|set| repeat_n(set, (largest / size(set)).isqrt()));
    for records in rounds {
        for (record, next) in records.iter().zip(records.iter().cycle().skip(1)) {
            let (documents, others) = (record.documents(), next.documents());
            let (text, other) = (Text::new(&documents), Text::new(&others));
            for question in &record.questions {
                examples.extend(example(&text, question, Wording::Original));
                if random.f32() < SHARE_WITHOUT_VECTORS {
                    examples.extend(example(&text, question, Wording::WithoutVectors));
                }
                for stand_in in [common_word, word_of_text] {
                    let mut choose = || (random.f32() < REWORDED_SHARE).then(|| stand_in(random));
                    examples.extend(example(&text, question, Wording::Reworded(&mut choose)));
                }
                if random.f32() < UNANSWERED_SHARE {
                    let has_vectors = random.f32() >= SHARE_WITHOUT_VECTORS;
                    let wording =
                        if has_vectors { Wording::Original } else { Wording::WithoutVectors };
                    let candidates = other.candidates(&question.query, wording);
                    examples.push(
                        candidates.into_iter().map(|(_, features)| (features, false)).collect(),
                    );
                }
            }
        }
    }
    Ok(examples)
}

/// Each doubling of the distance is as likely as the last.
fn common_word(random: &mut fastrand::Rng) -> StandIn {
    let nearest = 1 << random.u32(1..=NEAREST_COMMON_WORDS.ilog2());
    StandIn::Common(random.usize(..nearest))
}

fn word_of_text(random: &mut fastrand::Rng) -> StandIn {
    StandIn::OfText(random.usize(..NEAREST_WORDS_OF_TEXT))
}

fn example(text: &Text, question: &Question, wording: Wording) -> Option<Example> {
    let answers: Vec<String> =
        question.answers.iter().map(|answer| letters_and_digits(answer)).collect();
    let label = |(sentence, features)| {
        let letters = letters_and_digits(sentence);
        let is_part = |answer: &String| letters.len() >= SHORTEST_PART && answer.contains(&letters);
        (features, answers.iter().any(|answer| letters.contains(answer) || is_part(answer)))
    };
    let example: Example =
        text.candidates(&question.query, wording).into_iter().map(label).collect();
    let answering = example.iter().filter(|&&(_, answers)| answers).count();
    (1..=MOST_ANSWERING).contains(&answering).then_some(example)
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
