//! Dividing a text where its words change, in the manner of TextTiling.

use std::ops::Range;

use foldhash::HashMap;

use crate::text::{Corpus, SentenceId, TermId};

/// The most parts grow with the square root of the number of sentences, by this factor.
const PARTS_PER_ROOT: f64 = 0.7;
const MOST_PARTS: usize = 30;
const SHORTEST_PART: usize = 3;
/// A shorter text has too few gaps to tell a dip from chance.
const FEWEST_SENTENCES: usize = 8;
/// A change of topic is this many standard deviations less cohesive than the mean gap.
const LEAST_DIP: f64 = 0.5;
/// A gap inside a paragraph must dip this much further to win over one between paragraphs.
const INSIDE_PARAGRAPH: f64 = 2.0;

/// `sentences`, cut into runs that each keep to a topic.
pub(super) fn divide(corpus: &Corpus, sentences: Range<usize>) -> Vec<Range<usize>> {
    let count = sentences.len();
    let most = ((PARTS_PER_ROOT * (count as f64).sqrt()).ceil() as usize).clamp(1, MOST_PARTS);
    let window = (count / most / 2).max(SHORTEST_PART);
    if count < FEWEST_SENTENCES {
        return vec![sentences];
    }
    let mut gaps = cohesions(corpus, sentences.clone(), window);
    let mean = gaps.iter().map(|gap| gap.1).sum::<f64>() / gaps.len() as f64;
    let variance = gaps.iter().map(|gap| (gap.1 - mean).powi(2)).sum::<f64>() / gaps.len() as f64;
    gaps.retain(|&(_, cohesion)| cohesion <= mean - LEAST_DIP * variance.sqrt());
    for (next, cohesion) in &mut gaps {
        if corpus.spans[*next - 1].block == corpus.spans[*next].block {
            *cohesion += INSIDE_PARAGRAPH * variance.sqrt();
        }
    }
    gaps.sort_by(|a, b| a.1.total_cmp(&b.1));

    let mut cuts = vec![sentences.start, sentences.end];
    for (next, _) in gaps {
        if cuts.len() <= most && cuts.iter().all(|cut| cut.abs_diff(next) >= window) {
            cuts.push(next);
        }
    }
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Each sentence with a whole window on both sides of its start, and the cosine of the two.
fn cohesions(corpus: &Corpus, sentences: Range<usize>, window: usize) -> Vec<(usize, f64)> {
    let mut windows = Windows { corpus, counts: HashMap::default(), squares: [0.0; 2], dot: 0.0 };
    let mut cohesions = Vec::new();
    for newest in sentences.clone() {
        let behind =
            |distance| newest.checked_sub(distance).filter(|&index| index >= sentences.start);
        windows.add(newest, AFTER, 1.0);
        if let Some(crossing) = behind(window) {
            windows.add(crossing, AFTER, -1.0);
            windows.add(crossing, BEFORE, 1.0);
        }
        if let Some(oldest) = behind(2 * window) {
            windows.add(oldest, BEFORE, -1.0);
        }
        if behind(2 * window - 1).is_some() {
            cohesions.push((newest + 1 - window, windows.cosine()));
        }
    }
    cohesions
}

const BEFORE: usize = 0;
const AFTER: usize = 1;

/// The TF-IDF vectors on both sides of a gap. They slide, so each word is handled four times.
struct Windows<'a> {
    corpus: &'a Corpus,
    counts: HashMap<TermId, [f64; 2]>,
    squares: [f64; 2],
    dot: f64,
}

impl Windows<'_> {
    fn add(&mut self, sentence: usize, side: usize, change: f64) {
        let (frequencies, total) = (self.corpus.sentence_frequencies(), self.corpus.sentence_count);
        // A term of one sentence links nothing, and would only blur the cosine.
        let terms = self.corpus.terms(SentenceId::new(sentence));
        for term in terms.filter(|&term| frequencies[term] > 1) {
            let weight = f64::from((total as u32 / frequencies[term] + 1).ilog2().pow(2));
            let counts = self.counts.entry(term).or_default();
            self.squares[side] += weight * change * (2.0 * counts[side] + change);
            self.dot += weight * change * counts[1 - side];
            counts[side] += change;
        }
    }

    fn cosine(&self) -> f64 {
        self.dot / (self.squares[BEFORE] * self.squares[AFTER]).sqrt().max(1.0)
    }
}
