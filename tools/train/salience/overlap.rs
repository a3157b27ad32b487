//! How much of a text's reference summaries some words hold.

use summarize::training::salience::stems;

/// How much shared words count beside shared pairs.
const WORD_WEIGHT: f32 = 0.3;
/// Added to each sentence's length, so that a short one does not win by one lucky pair.
const LENGTH_OFFSET: f32 = 8.0;

/// The sorted words and pairs of words of each reference.
pub struct References(Vec<[Vec<u64>; 2]>);

impl References {
    pub fn new(texts: &[String]) -> Self {
        Self(texts.iter().map(|text| grams(&stems(text))).collect())
    }

    /// The mean share of a reference's words, and of its pairs, that `stems` hold.
    fn recalls(&self, stems: &[u32]) -> [f32; 2] {
        let found = grams(stems);
        [0, 1].map(|size| {
            let recall = |reference: &[Vec<u64>; 2]| {
                shared(&found[size], &reference[size]) as f32 / reference[size].len().max(1) as f32
            };
            self.0.iter().map(recall).sum::<f32>() / self.0.len().max(1) as f32
        })
    }

    /// What a sentence holds, for the `words` that it takes of a budget.
    pub fn worth(&self, stems: &[u32], words: f32) -> f32 {
        let [of_words, of_pairs] = self.recalls(stems);
        (of_pairs + WORD_WEIGHT * of_words) / (words + LENGTH_OFFSET)
    }
}

fn grams(stems: &[u32]) -> [Vec<u64>; 2] {
    [1, 2].map(|size| {
        let key = |gram: &[u32]| gram.iter().fold(0, |key, &stem| key << 32 | u64::from(stem));
        let mut grams: Vec<u64> = stems.windows(size).map(key).collect();
        grams.sort_unstable();
        grams
    })
}

/// The size of the intersection of two sorted multisets.
fn shared(few: &[u64], mut many: &[u64]) -> usize {
    let mut count = 0;
    for gram in few {
        many = &many[many.partition_point(|other| other < gram)..];
        if many.first() == Some(gram) {
            (count, many) = (count + 1, &many[1..]);
        }
    }
    count
}
