//! How a model does on texts that it has not seen.

use summarize::training::salience::Output;

use super::examples::{Sentence, Text};
use super::model::Model;

/// Prints a line for each set. A summary is as long as its text's references.
pub fn print(model: &Model, texts: &[&Text], sets: &[String]) {
    for texts in texts.chunk_by(|left, right| left.set == right.set) {
        let percent = |output: Output| {
            let shares = texts.iter().map(|text| share_held(text, &choose(model, text, output)));
            100.0 * shares.sum::<f32>() / texts.len() as f32
        };
        println!(
            "{}: a summary holds {:.1}% and a brief {:.1}% of the {}",
            sets[texts[0].set],
            percent(Output::Summary),
            percent(Output::Brief),
            if texts[0].is_marked { "key sentences" } else { "references' pairs of words" },
        );
    }
}

/// The best sentences that fit.
fn choose<'a>(model: &Model, text: &'a Text, output: Output) -> Vec<&'a Sentence> {
    let mut ranked: Vec<_> = text
        .sentences
        .iter()
        .map(|sentence| (sentence, model.predict(sentence)[output as usize]))
        .collect();
    ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
    let (mut chosen, mut words) = (Vec::new(), text.references.mean_words());
    for (sentence, _) in ranked {
        if let Some(left) = words.checked_sub(sentence.words().len()) {
            chosen.push(sentence);
            words = left;
        }
    }
    chosen
}

fn share_held(text: &Text, chosen: &[&Sentence]) -> f32 {
    if text.is_marked {
        let keys = text.sentences.iter().filter(|sentence| sentence.is_key).count();
        chosen.iter().filter(|sentence| sentence.is_key).count() as f32 / keys.max(1) as f32
    } else {
        let stems: Vec<u32> =
            chosen.iter().flat_map(|sentence| sentence.words()).copied().collect();
        text.references.recalls(&stems)[1]
    }
}
