//! How a model does on texts that it has not seen.

use summarize::training::salience::Output;

use super::examples::{Sentence, Text};
use super::model::{Model, softmax};

/// The words of a marked text's summary.
const MARKED_BUDGET: usize = 180;

pub fn print(model: &Model, texts: &[&Text], sets: &[String]) {
    for (name, output, is_english) in [
        ("summary", Output::Summary, true),
        ("brief", Output::Brief, true),
        ("foreign", Output::Summary, false),
    ] {
        let (mut line, mut sum, mut loss, mut n) = (String::new(), 0.0, 0.0, 0.0);
        let (mut keys, mut junk, mut chosen_n, mut mloss, mut m, mut junk2, mut chosen2) =
            (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
        for (set, path) in sets.iter().enumerate() {
            let (mut r, mut l, mut c) = (0.0, 0.0, 0.0);
            for text in texts.iter().filter(|own| own.set == set) {
                let scores: Vec<f32> = model
                    .predict(text, is_english)
                    .iter()
                    .map(|own| own[output as usize])
                    .collect();
                let ce: f32 = softmax(scores.clone())
                    .iter()
                    .zip(&text.sentences)
                    .map(|(p, s)| -s.targets[0] * (p * scores.len() as f32).max(1e-9).ln())
                    .sum();
                if text.is_marked {
                    let chosen = choose(text, &scores, MARKED_BUDGET);
                    let j = chosen.iter().filter(|own| own.is_junk).count() as f32;
                    if text.has_asides {
                        junk2 += j;
                        chosen2 += chosen.len() as f32;
                        continue;
                    }
                    keys += chosen.iter().filter(|own| own.is_key).count() as f32
                        / text.sentences.iter().filter(|own| own.is_key).count().max(1) as f32;
                    junk += j;
                    chosen_n += chosen.len() as f32;
                    mloss += ce;
                    m += 1.0;
                } else {
                    let stems: Vec<u32> =
                        choose(text, &scores, text.references.mean_words().max(40))
                            .iter()
                            .flat_map(|own| own.stems.clone())
                            .collect();
                    r += 100.0 * text.references.recalls(&stems)[1];
                    l += ce;
                    c += 1.0;
                }
            }
            if c > 0.0 {
                line += &format!(" {}={:.1}", &path.rsplit('/').next().unwrap()[..3], r / c);
                sum += r / c;
                loss += l / c;
                n += 1.0;
            }
        }
        println!(
            "{name:8} R2 {:.2} gain {:.4} | keys {:.1} gain {:.4} junk {:.1} {:.1} |{line}",
            sum / n,
            -loss / n,
            100.0 * keys / m,
            -mloss / m,
            100.0 * junk / chosen_n,
            100.0 * junk2 / chosen2
        );
    }
}

/// The best sentences that fit in so many words.
fn choose<'a>(text: &'a Text, scores: &[f32], mut words: usize) -> Vec<&'a Sentence> {
    let mut ranked: Vec<_> = text.sentences.iter().zip(scores).collect();
    ranked.sort_by(|left, right| right.1.total_cmp(left.1));
    let fits = |own: &&Sentence| {
        own.stems.len() > 4 && words.checked_sub(own.stems.len()).map(|left| words = left).is_some()
    };
    ranked.into_iter().map(|(own, _)| own).filter(fits).collect()
}
