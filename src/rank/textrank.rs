//! TextRank (Mihalcea and Tarau, 2004): PageRank with the weight
//! `distinct shared terms / (ln Lᵢ + ln Lⱼ)`, where `L` counts a sentence's terms.
//!
//! Sentences of one length that hold one term form a cell. Scores pass between a term's cells,
//! never between pairs of sentences.

use crate::rows::{Buckets, PAGE_ROWS, Rows};
use crate::text::Text;
use crate::{pagerank, parallel};

/// Terms to a task.
const TASK_TERMS: usize = 2048;

struct Cells {
    /// The cells of each sentence.
    of_sentence: Buckets<u32>,
    /// The cells of term `t` are `term_bounds[t]..term_bounds[t + 1]`.
    term_bounds: Vec<usize>,
    /// Each cell's class: its length, numbered among the distinct lengths.
    classes: Vec<u32>,
    sentence_classes: Vec<u32>,
    /// `1 / (ln Lᵢ + ln Lⱼ)` for each pair of classes.
    factors: Vec<Vec<f64>>,
}

pub(super) fn scores(text: &Text, damping: f64) -> Vec<f64> {
    let cells = Cells::new(text);
    pagerank::undirected(text.sentence_count, damping, |shares| cells.weigh(shares))
}

impl Cells {
    fn new(text: &Text) -> Self {
        let count = text.sentence_count;
        let frequencies = text.sentence_frequencies();
        let shared_terms = Rows::build(count, |sentence, terms: &mut Vec<u32>, row| {
            terms.clear();
            terms.extend(text.terms(sentence).filter(|&term| frequencies[term as usize] > 1));
            terms.sort_unstable();
            terms.dedup();
            row.extend_from_slice(terms);
        });
        let lengths = parallel::tabulate(count, 2 * PAGE_ROWS, |sentence| {
            text.terms(sentence).count().max(1)
        });
        let mut by_length: Vec<u32> = (0..count as u32).collect();
        by_length.sort_unstable_by_key(|&sentence| lengths[sentence as usize]);
        let (mut sentence_classes, mut logs) = (vec![0; count], Vec::new());
        for equals in by_length.chunk_by(|&a, &b| lengths[a as usize] == lengths[b as usize]) {
            equals
                .iter()
                .for_each(|&sentence| sentence_classes[sentence as usize] = logs.len() as u32);
            logs.push((lengths[equals[0] as usize] as f64).ln());
        }
        let factor = |sum: f64| if sum > 0.0 { sum.recip() } else { 0.0 };
        let factors =
            logs.iter().map(|own| logs.iter().map(|other| factor(own + other)).collect()).collect();

        let holdings = by_length.iter().flat_map(|&sentence| {
            shared_terms.row(sentence as usize).iter().map(move |&term| (term, sentence))
        });
        let postings = Buckets::new(frequencies.len(), holdings);
        let (mut term_bounds, mut classes, mut memberships) = (vec![0], Vec::new(), Vec::new());
        let class_of = |&sentence: &u32| sentence_classes[sentence as usize];
        for term in (0..frequencies.len()).filter(|&term| frequencies[term] > 1) {
            for cell in postings.get(term).chunk_by(|a, b| class_of(a) == class_of(b)) {
                memberships.extend(cell.iter().map(|&sentence| (sentence, classes.len() as u32)));
                classes.push(class_of(&cell[0]));
            }
            term_bounds.push(classes.len());
        }
        let of_sentence = Buckets::new(count, memberships.iter().copied());
        Self { of_sentence, term_bounds, classes, sentence_classes, factors }
    }

    fn weigh(&self, shares: &[f64]) -> Vec<f64> {
        let mut sent = vec![0.0; self.classes.len()];
        for (sentence, share) in shares.iter().enumerate() {
            self.of_sentence.get(sentence).iter().for_each(|&cell| sent[cell as usize] += share);
        }
        let terms = self.term_bounds.len() - 1;
        let tasks =
            parallel::ranges(terms, if terms > TASK_TERMS { TASK_TERMS / 8 } else { TASK_TERMS });
        let received = parallel::map(tasks, |terms| {
            let mut received =
                Vec::with_capacity(self.term_bounds[terms.end] - self.term_bounds[terms.start]);
            for term in terms {
                let cells = self.term_bounds[term]..self.term_bounds[term + 1];
                self.exchange(&self.classes[cells.clone()], &sent[cells], &mut received);
            }
            received
        })
        .concat();
        parallel::tabulate(shares.len(), 2 * PAGE_ROWS, |sentence| {
            let class = self.sentence_classes[sentence] as usize;
            let own = shares[sentence] * self.factors[class][class];
            self.of_sentence
                .get(sentence)
                .iter()
                .fold(0.0, |sum, &cell| sum + (received[cell as usize] - own))
        })
    }

    /// Appends what each cell of one term receives from all of them.
    fn exchange(&self, classes: &[u32], sent: &[f64], received: &mut Vec<f64>) {
        // Four sums at a time do not wait for one another.
        for own in classes.chunks(4) {
            let factors: [&[f64]; 4] =
                std::array::from_fn(|i| &self.factors[own[i % own.len()] as usize][..]);
            let mut sums = [0.0; 4];
            for (&other, amount) in classes.iter().zip(sent) {
                (0..4).for_each(|i| sums[i] += factors[i][other as usize] * amount);
            }
            received.extend_from_slice(&sums[..own.len()]);
        }
    }
}
